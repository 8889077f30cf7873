"""Pretrained encoders, from a hub name or a folder."""

from pathlib import Path
from typing import Any

import transformers
from tokenizers import Tokenizer

from decidendi.errors import DecidendiError

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def load_encoder(name: str) -> tuple[Any, Any]:
    """The transformers model and its tokenizer."""
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return transformers.AutoModel.from_pretrained(name), transformers.AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise DecidendiError(
            f"encoder {name!r} is neither an encoder's folder nor a model that downloads: {cause}"
        ) from error


def save_tokenizer(tokenizer: Tokenizer, path: Path) -> None:
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.save(str(path), pretty=False)
