"""Writing a file so that nobody ever finds half of it in place of a good one."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from decidendi.errors import DecidendiError


@contextmanager
def atomic_write(path: str | Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text stream, line ends untranslated, that replaces `path` only if the block ends without an error."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A pipe or a device such as /dev/null has no contents to protect, and must not be replaced.
            with Path(path).open("w", encoding=encoding, newline="") as stream:
                yield stream
        else:
            with _draft_of(Path(os.path.realpath(path)), encoding) as stream:
                yield stream
    except OSError as error:
        raise DecidendiError(f"{path}: cannot be written ({error.strerror or error})") from error


@contextmanager
def _draft_of(target: Path, encoding: str) -> Iterator[TextIO]:
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("x", encoding=encoding, newline="") as stream:
            if target.exists():
                # Before anything is written: a private file stays private throughout.
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
