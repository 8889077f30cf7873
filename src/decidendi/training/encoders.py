"""Pretrained encoders, from a hub name or a folder."""

from pathlib import Path
from typing import Any

import transformers
from tokenizers import Tokenizer

from decidendi.errors import DecidendiError

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def load_encoder(name: str, kind: Any = None) -> tuple[Any, Any]:
    """The transformers model, as `AutoModel` or another `kind`, and its tokenizer."""
    # Some checkpoints are saved in half precision, in which small updates are lost.
    model = _pretrained(kind or transformers.AutoModel, name, dtype="float32")
    return model, _pretrained(transformers.AutoTokenizer, name)


def load_config(name: str) -> Any:
    return _pretrained(transformers.AutoConfig, name)


def _pretrained(kind: Any, name: str, **options: str) -> Any:
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return kind.from_pretrained(name, trust_remote_code=False, **options)
    except (OSError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise DecidendiError(
            f"encoder {name!r} is neither an encoder's folder nor a model that downloads: {cause}"
        ) from error


def save_tokenizer(tokenizer: Tokenizer, path: Path) -> None:
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.save(str(path), pretty=False)
