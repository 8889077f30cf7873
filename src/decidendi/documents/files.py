"""Files and folders on disk."""

import os
from collections.abc import Iterator
from pathlib import Path

from decidendi.documents.columns import USUAL_COLUMNS, Columns
from decidendi.documents.contents import Content, File, is_clutter, read_file
from decidendi.documents.formats import TABLE_READERS
from decidendi.documents.kinds import suffix_of
from decidendi.documents.packing import reporting
from decidendi.documents.row import Row
from decidendi.documents.unparsed import Unparsed
from decidendi.errors import DecidendiError


def is_table(path: Path) -> bool:
    return suffix_of(path.name) in TABLE_READERS


def read_path(path: Path, columns: Columns) -> Iterator[Content]:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where a name is too long)
        return _folder(path, columns)
    return _file(path, path.name, columns)


def read_rows(path: Path, columns: Columns = USUAL_COLUMNS) -> Iterator[Row | DecidendiError]:
    """The rows of a table, or of the tables in a folder or an archive, which may also hold a README."""
    no_table = True
    for content in read_path(path, columns):
        if not isinstance(content, Unparsed):
            no_table = False
            yield content
    if no_table:
        tables = ", ".join(TABLE_READERS)
        raise DecidendiError(f"{path}: is neither a table ({tables}) nor a public corpus in a known layout")


def _file(path: Path, name: str, columns: Columns, in_folder: bool = False) -> Iterator[Content]:
    try:
        with reporting(str(path)), path.open("rb") as stream:
            size = path.stat().st_size if stream.seekable() else None
            yield from read_file(File(stream, name, str(path), size, in_folder=in_folder), columns)
    except DecidendiError as error:
        yield error


def _folder(root: Path, columns: Columns) -> Iterator[Content]:
    # Listed in full first, so that results being written into the folder are not read as they appear.
    entries = list(_walk(root, set()))
    if not entries:
        yield DecidendiError(f"{root}: the folder has no files")
    for entry in entries:
        if isinstance(entry, DecidendiError):
            yield entry
        else:
            yield from _file(entry, entry.relative_to(root).as_posix(), columns, in_folder=True)


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path | DecidendiError]:
    if folder.resolve() in visited:
        return
    visited.add(folder.resolve())
    try:
        for path in sorted(folder.iterdir()):
            if is_clutter(path.name):
                continue
            if path.is_dir():
                yield from _walk(path, visited)
            elif path.is_file():
                yield path
            else:
                yield DecidendiError(f"{path}: is not an ordinary file, or is a link to nothing")
    except OSError as error:
        yield DecidendiError(f"{folder}: cannot be read ({error.strerror})")
