"""gzip and zip, opened so that a small file cannot unpack to an endless one."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from decidendi.documents.limits import MAX_BYTES, MAX_OFFICE_BYTES, check_unpacked, read_whole
from decidendi.errors import DecidendiError

_DAMAGE = (gzip.BadGzipFile, zipfile.BadZipFile, EOFError, zlib.error)
_CHUNK = 1 << 20


@contextmanager
def reporting(source: str) -> Iterator[None]:
    """Turns a failure to read `source` into one line, so that it costs no other file."""
    try:
        yield
    except DecidendiError:
        raise
    except FileNotFoundError:
        raise DecidendiError(f"{source}: no such file or folder") from None
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise DecidendiError(f"{source}: cannot be read ({error.strerror})") from None
        # A parser that meets damage may raise anything, and its message may quote the case.
        kind = "" if isinstance(error, _DAMAGE) else f" ({type(error).__name__})"
        raise DecidendiError(f"{source}: is damaged or cut short{kind}") from error


class _Gunzipped(io.RawIOBase):
    def __init__(self, packed: IO[bytes], size: int | None, source: str) -> None:
        self._file = gzip.GzipFile(fileobj=packed)
        self._packed, self._size, self._source = packed, size, source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._file.readinto1(buffer)
        if self._size is not None:
            check_unpacked(self._file.tell(), min(self._size, self._packed.tell()), self._source)
        return count


def gunzip(stream: io.BufferedReader, size: int | None, source: str) -> io.BufferedReader:
    """`size` is the room that the file takes on disk. A pipe has none."""
    if size is not None:
        # gzip does not state a true size. Unpacking is far quicker than parsing, so a trial run tells.
        trial, unpacked = _Gunzipped(stream, size, source), 0
        with suppress(*_DAMAGE):
            while unpacked <= MAX_BYTES and (chunk := trial.read(_CHUNK)):
                unpacked += len(chunk)
        stream.seek(0)
    return io.BufferedReader(_Gunzipped(stream, size, source))


def with_random_access(stream: io.BufferedReader, source: str) -> IO[bytes]:
    """For the formats that are read from the end: in place if the file allows it, else from memory."""
    if isinstance(stream.raw, io.FileIO | io.BytesIO) and stream.seekable():
        return stream
    return io.BytesIO(read_whole(stream, source))


def check_office_file(package: zipfile.ZipFile, source: str) -> None:
    """zipfile never unpacks more than a member declares. Pictures do not count, as they are not read."""
    parts = [part for part in package.infolist() if "/media/" not in part.filename]
    unpacked = sum(part.file_size for part in parts)
    if unpacked > MAX_OFFICE_BYTES:
        raise DecidendiError(
            f"{source}: unpacks to {unpacked / 1e6:,.0f} MB, and the limit for a Word or Excel file is "
            f"{MAX_OFFICE_BYTES // 10**6} MB; save it as text or CSV"
        )
    check_unpacked(unpacked, sum(part.compress_size for part in parts), source)
