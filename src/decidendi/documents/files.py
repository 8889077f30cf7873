"""A file goes to the reader of its format, and whatever goes wrong becomes one clear line."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from decidendi.documents.document import Document
from decidendi.documents.formats import DOCUMENT_READERS, NOT_PLAIN_TEXT, TABLE_READERS
from decidendi.documents.formats.text import read_text
from decidendi.documents.limits import MAX_BYTES
from decidendi.documents.row import Row
from decidendi.errors import DecidendiError


def is_table(path: Path) -> bool:
    return _suffix(path) in TABLE_READERS


def read_rows(path: Path) -> Iterator[Row | DecidendiError]:
    """Each row of a table, or its error. Raises where the file, or the rest of it, cannot be read."""
    is_empty = True
    with _open(path) as stream:
        for row in TABLE_READERS[_suffix(path)](stream, str(path)):
            is_empty = False
            yield row
    if is_empty:
        raise DecidendiError(f"{path}: the table is empty")


def read_file_text(path: Path) -> Document:
    suffix = _suffix(path)
    with _open(path) as stream:
        if suffix in NOT_PLAIN_TEXT and suffix not in DOCUMENT_READERS:
            known = ", ".join([*DOCUMENT_READERS, *TABLE_READERS])
            raise DecidendiError(f"{path}: {suffix} files cannot be read; save it as one of {known}")
        if (size := path.stat().st_size) > MAX_BYTES:
            raise DecidendiError(
                f"{path}: is {size / 1e6:,.0f} MB, and the limit for one document is {MAX_BYTES // 10**6} MB"
            )
        return DOCUMENT_READERS.get(suffix, read_text)(stream, str(path))


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def _open(path: Path) -> Iterator[io.BufferedReader]:
    try:
        if path.is_dir():
            raise DecidendiError(f"{path}: is a folder, not a file")
        with path.open("rb") as file:
            yield io.BufferedReader(gzip.GzipFile(fileobj=file)) if path.suffix.lower() == ".gz" else file
    except FileNotFoundError:
        raise DecidendiError(f"{path}: no such file or folder") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise DecidendiError(f"{path}: is not a gzip file, or is damaged or cut short") from None
    except OSError as error:
        raise DecidendiError(f"{path}: cannot be read ({error.strerror})") from None
