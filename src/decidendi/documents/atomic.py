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
def atomic_write(path: str | Path, encoding: str = "utf-8", draft: Path | None = None) -> Iterator[TextIO]:
    """A text stream, line ends untranslated, that replaces `path` only if the block ends without an error.

    A caller that holds a lock may name the `draft`, so that killed runs leave only one behind.
    """
    try:
        if is_stream(Path(path)):
            with Path(path).open("a", encoding=encoding, newline="") as stream:
                yield stream
        else:
            with _draft_of(Path(os.path.realpath(path)), encoding, draft) as stream:
                yield stream
    except OSError as error:
        raise DecidendiError(f"{path}: cannot be written ({error.strerror or error})") from error


def is_stream(path: Path) -> bool:
    """A pipe or a device must not be replaced, nor the file that a shell has put behind /dev/stdout."""
    return path.as_posix().startswith(("/dev/std", "/dev/fd/")) or (path.exists() and not path.is_file())


@contextmanager
def _draft_of(target: Path, encoding: str, draft: Path | None) -> Iterator[TextIO]:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("it is read-only")
    draft = draft or target.with_name(f".{secrets.token_hex(8)}.part")
    draft.unlink(missing_ok=True)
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
