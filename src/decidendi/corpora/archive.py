"""A public corpus comes as a zip, which some people unpack. This reads either."""

import threading
import zipfile
import zlib
from pathlib import Path

from decidendi.errors import DecidendiError


class Archive:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._root = path.absolute()
        # ZipFile counts its open members without a lock of its own.
        self._lock = threading.Lock()
        try:
            self._zip = None if path.is_dir() else zipfile.ZipFile(path)
        except (OSError, zipfile.BadZipFile) as error:
            raise DecidendiError(f"{path}: cannot be read as a zip ({error}); is it complete?") from None

    def names(self) -> list[str]:
        if self._zip is not None:
            return sorted(self._zip.namelist())
        return sorted(file.relative_to(self._root).as_posix() for file in self._root.rglob("*"))

    def read(self, name: str) -> bytes:
        try:
            if self._zip is None:
                return (self._root / name).read_bytes()
            with self._lock:
                return self._zip.read(name)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise DecidendiError(f"{self.path}: cannot read {name} ({error})") from None
