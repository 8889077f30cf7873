"""Whatever a user names as input becomes documents."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from decidendi.documents.document import Document
from decidendi.documents.files import is_table, read_file_text, read_rows
from decidendi.documents.formats import DOCUMENT_READERS
from decidendi.documents.formats.text import read_text
from decidendi.documents.limits import MAX_BYTES
from decidendi.documents.row import cell_text, text_fault
from decidendi.errors import DecidendiError

STANDARD_INPUT = "-"
_CLUTTER = frozenset({"thumbs.db", "desktop.ini", "__macosx"})


def read(path: str | Path) -> Document:
    """The document in a file. Its id is the file's name."""
    documents = _file(Path(path), Path(path).name)
    document, another = next(documents), next(documents, None)
    if another is not None:
        raise DecidendiError(f"{path}: is a table of several documents; read it with read_inputs")
    if isinstance(document, DecidendiError):
        raise document
    return document


def read_inputs(paths: str | Path | Iterable[str | Path]) -> Iterator[Document | DecidendiError]:
    """The documents in files, folders, tables and "-", one at a time. A bad one gives its error."""
    for path in [paths] if isinstance(paths, str | Path) else paths:
        try:
            if str(path) == STANDARD_INPUT:
                yield _standard_input()
            elif not path:
                # Path("") is the current folder, which is not what an unset shell variable means.
                yield DecidendiError("an input's name is empty")
            elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where a name is too long)
                yield from _folder(Path(path))
            else:
                yield from _file(Path(path), Path(path).name)
        except DecidendiError as error:
            yield error


def read_bytes(data: bytes, name: str) -> Iterator[Document | DecidendiError]:
    """The documents in an upload, which is never written to disk. A bad one gives its error."""
    try:
        reader = DOCUMENT_READERS.get(Path(name).suffix.lower(), read_text)
        yield _document(reader(io.BufferedReader(io.BytesIO(data)), name), name, name)
    except DecidendiError as error:
        yield error


def _file(path: Path, name: str) -> Iterator[Document | DecidendiError]:
    name = cell_text(name)
    try:
        if not is_table(path):
            yield _document(read_file_text(path), name, str(path))
            return
        for row in read_rows(path):
            try:
                yield row if isinstance(row, DecidendiError) else row.document(name)
            except DecidendiError as error:
                yield error
    except DecidendiError as error:
        yield error


def _folder(root: Path) -> Iterator[Document | DecidendiError]:
    # Listed in full first, so that results being written into the folder are not read as they appear.
    entries = list(_walk(root, set()))
    if not entries:
        yield DecidendiError(f"{root}: the folder has no files")
    for entry in entries:
        if isinstance(entry, DecidendiError):
            yield entry
        else:
            yield from _file(entry, entry.relative_to(root).as_posix())


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path | DecidendiError]:
    if folder.resolve() in visited:
        return
    visited.add(folder.resolve())
    try:
        for path in sorted(folder.iterdir()):
            if path.name.startswith((".", "~$")) or path.name.lower() in _CLUTTER:
                continue
            if path.is_dir():
                yield from _walk(path, visited)
            elif path.is_file():
                yield path
            else:
                yield DecidendiError(f"{path}: is not an ordinary file, or is a link to nothing")
    except OSError as error:
        yield DecidendiError(f"{folder}: cannot be read ({error.strerror})")


def _standard_input() -> Document:
    source = "standard input"
    data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    if len(data) > MAX_BYTES:
        raise DecidendiError(f"{source}: is over the limit of {MAX_BYTES // 10**6} MB for one document")
    return _document(read_text(io.BufferedReader(io.BytesIO(data)), source), "stdin", source)


def _document(document: Document, name: str, source: str) -> Document:
    if fault := text_fault(document.text):
        raise DecidendiError(f"{source}: {fault}")
    return replace(document, id=name)
