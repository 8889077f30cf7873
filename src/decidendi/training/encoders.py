"""Pretrained encoders, from a hub name or a folder."""

import logging
from pathlib import Path
from typing import Any

import transformers
from safetensors import SafetensorError
from tokenizers import Tokenizer

from decidendi.errors import DecidendiError

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def load_encoder(name: str, kind: Any = None) -> tuple[Any, Any]:
    """The transformers model, as `AutoModel` or another `kind`, and its tokenizer."""
    # Some checkpoints are saved in half precision, in which small updates are lost.
    model = _pretrained(kind or transformers.AutoModel, name, dtype="float32")
    tokenizer = _pretrained(transformers.AutoTokenizer, name)
    # Where its files are missing, transformers makes up a tokenizer to which every word is unknown.
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise DecidendiError(f"encoder {name!r} has no tokenizer: save its tokenizer in the same folder")
    return model, tokenizer


def load_config(name: str) -> Any:
    return _pretrained(transformers.AutoConfig, name)


def _pretrained(kind: Any, name: str, **options: str) -> Any:
    if name.startswith((".", "/")) and not Path(name).is_dir():
        raise DecidendiError(f"encoder {name!r}: no such folder")
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    # Without a network it would log each of its retries.
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        return kind.from_pretrained(name, trust_remote_code=False, **options)
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().splitlines()[0].rstrip(".")
        raise DecidendiError(
            f"encoder {name!r} is neither an encoder's folder nor a model that downloads: {cause}. "
            "Give another --encoder, or --recipe svm, which needs none"
        ) from error


def save_tokenizer(tokenizer: Tokenizer, path: Path) -> None:
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.save(str(path), pretty=False)
