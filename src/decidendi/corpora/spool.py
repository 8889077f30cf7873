"""A table's texts, kept on disk so that a corpus may be larger than memory."""

import io
import tempfile
import threading
import weakref
from collections.abc import Callable
from functools import partial

from decidendi.errors import DecidendiError

_IN_MEMORY_BYTES = 8_000_000


class Spool:
    """The file is private, and goes when the last case that reads from it does."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115 (closed by the finalizer)
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def keep(self, text: str) -> Callable[[], str]:
        """Store a text, and return what reads it back."""
        read = self.keep_bytes(text.encode())
        return lambda: read().decode()

    def keep_bytes(self, data: bytes) -> Callable[[], bytes]:
        try:
            with self._lock:
                start = self._file.seek(0, io.SEEK_END)
                return partial(self._read, start, self._file.write(data))
        except OSError as error:
            cause = f"cannot hold the corpus's texts ({error.strerror}); set TMPDIR to another folder"
            raise DecidendiError(f"{tempfile.gettempdir()}: {cause}") from None

    def _read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)
