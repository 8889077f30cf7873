"""Whatever a user names as input becomes documents."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from decidendi.documents.columns import USUAL_COLUMNS, Columns
from decidendi.documents.contents import Content, File, read_file
from decidendi.documents.document import Document
from decidendi.documents.files import read_path
from decidendi.documents.limits import read_whole
from decidendi.documents.row import Row
from decidendi.documents.unparsed import Item, parsed
from decidendi.errors import DecidendiError

STANDARD_INPUT = "-"
# A Linux terminal drops, without a word, all but this many bytes of a line that is pasted into it.
_TERMINAL_LINE = 4095


def read(path: str | Path, columns: Columns = USUAL_COLUMNS) -> Document:
    """The document in a file. Its id is the file's name."""
    if os.path.isdir(path):  # noqa: PTH112
        raise DecidendiError(f"{path}: is a folder, not a file")
    documents = _documents(read_path(Path(path), columns))
    document, another = next(documents), next(documents, None)
    if another is not None:
        raise DecidendiError(f"{path}: holds several documents; read it with read_inputs")
    if isinstance(document, DecidendiError):
        raise document
    return document


def read_inputs(
    paths: str | Path | Iterable[str | Path], columns: Columns = USUAL_COLUMNS
) -> Iterator[Document | DecidendiError]:
    """The documents in files, folders, archives, tables and "-", one at a time. A bad one gives its error."""
    return map(parsed, read_items(paths, columns))


def read_items(paths: str | Path | Iterable[str | Path], columns: Columns) -> Iterator[Item]:
    """`read_inputs`, with each document's file left for `parsed`."""
    for path in [paths] if isinstance(paths, str | Path) else paths:
        yield from _items(_input(path, columns))


def read_bytes(
    data: bytes, name: str, columns: Columns = USUAL_COLUMNS
) -> Iterator[Document | DecidendiError]:
    """`read_inputs` for an upload, which is never written to disk."""
    return _documents(read_file(File(io.BufferedReader(io.BytesIO(data)), name, name, len(data)), columns))


def _documents(contents: Iterator[Content]) -> Iterator[Document | DecidendiError]:
    return map(parsed, _items(contents))


def _items(contents: Iterator[Content]) -> Iterator[Item]:
    try:
        for content in contents:
            try:
                yield content.document(content.file) if isinstance(content, Row) else content
            except DecidendiError as error:
                yield error
    except DecidendiError as error:
        yield error


def _input(path: str | Path, columns: Columns) -> Iterator[Content]:
    if str(path) == STANDARD_INPUT:
        source = "standard input"
        data = read_whole(sys.stdin.buffer, source) if sys.stdin else b""
        if data and sys.stdin.isatty() and max(map(len, data.split(b"\n"))) >= _TERMINAL_LINE:
            raise DecidendiError(f"{source}: the terminal cut a long line short; save the text as a file")
        yield from read_file(File(io.BufferedReader(io.BytesIO(data)), "stdin", source, len(data)), columns)
    elif not path:
        # Path("") is the current folder, which is not what an unset shell variable means.
        raise DecidendiError("an input's name is empty")
    else:
        yield from read_path(Path(path), columns)
