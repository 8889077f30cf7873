"""A file's bytes go to the reader of its format, and whatever goes wrong becomes one clear line."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from decidendi.documents.columns import Columns
from decidendi.documents.formats import TABLE_READERS, TableReader
from decidendi.documents.kinds import GZIP, ZIP, kind_of, kind_of_zip
from decidendi.documents.limits import MAX_BYTES, MAX_UNPACKED, check_unpacked, read_whole
from decidendi.documents.packing import gunzip, reporting, with_random_access
from decidendi.documents.row import Row, cell_text
from decidendi.documents.unparsed import Unparsed
from decidendi.errors import DecidendiError

Content = Unparsed | Row | DecidendiError
_CLUTTER = frozenset({"thumbs.db", "desktop.ini", "__macosx"})
_ENCRYPTED = 0x1


@dataclass(frozen=True)
class File:
    stream: io.BufferedReader
    name: str
    """Its document's id."""
    source: str
    """The file, as messages name it."""
    size: int | None
    """On disk, so packed where it is in an archive. A pipe has none."""
    in_archive: bool = False
    in_folder: bool = False


def is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def read_file(file: File, columns: Columns) -> Iterator[Content]:
    """Its document, rows or files. Raises where the file, or the rest of it, cannot be read."""
    stream, source = file.stream, file.source
    with reporting(source):
        if stream.peek(len(GZIP)).startswith(GZIP):
            stream = gunzip(stream, file.size, source)
        if (kind := kind_of(stream, file.name, source)) == ZIP:
            whole = with_random_access(stream, source)
            with zipfile.ZipFile(whole) as archive:
                if (kind := kind_of_zip(archive.namelist(), source)) == ZIP:
                    yield from _archive(archive, file, columns)
                    return
            whole.seek(0)
            stream = whole if isinstance(whole, io.BufferedReader) else io.BufferedReader(whole)  # type: ignore[arg-type]
        if kind in TABLE_READERS:
            yield from _table(TABLE_READERS[kind], replace(file, stream=stream), columns)
            return
        if (file.size or 0) > MAX_BYTES:
            raise DecidendiError(
                f"{source}: is {(file.size or 0) / 1e6:,.0f} MB, "
                f"and the limit for one document is {MAX_BYTES // 10**6} MB"
            )
        data = read_whole(stream, source)
    yield Unparsed(data, kind, file.name, source)


def _table(reader: TableReader, file: File, columns: Columns) -> Iterator[Row | DecidendiError]:
    is_empty = True
    for row in reader(file.stream, file.source, columns):
        is_empty = False
        if isinstance(row, DecidendiError):
            yield row
        elif columns.text_among(row.cells) is None:
            yield row.error(columns.no_text(row.cells))
        else:
            # A reader may add to the source, as a workbook's adds the sheet.
            name = cell_text(file.name + row.source.removeprefix(file.source))
            yield replace(columns.rename(row), file=name)
    if is_empty:
        raise DecidendiError(f"{file.source}: the table is empty")


def _archive(archive: zipfile.ZipFile, file: File, columns: Columns) -> Iterator[Content]:
    if file.in_archive:
        raise DecidendiError(f"{file.source}: is an archive within an archive; unpack the outer one")
    members = [
        member
        for member in sorted(archive.infolist(), key=lambda member: member.filename)
        if not member.is_dir()
        and not any(part != ".." and is_clutter(part) for part in PurePosixPath(member.filename).parts)
    ]
    if not members:
        raise DecidendiError(f"{file.source}: the archive has no files")
    if (unpacked := sum(member.file_size for member in members)) > MAX_UNPACKED:
        raise DecidendiError(
            f"{file.source}: unpacks to {unpacked / 1e9:,.1f} GB, and the limit for an archive is "
            f"{MAX_UNPACKED // 10**9} GB; if it holds real cases, unpack it and name the folder"
        )
    # The larger members are checked one by one, and so cost only themselves.
    small = [member for member in members if member.file_size <= MAX_BYTES]
    check_unpacked(sum(m.file_size for m in small), sum(m.compress_size for m in small), file.source)
    for member in members:
        source = f"{file.source}/{member.filename}"
        # A folder's archives often number their files alike.
        name = f"{file.name}/{member.filename}" if file.in_folder else member.filename
        try:
            if member.flag_bits & _ENCRYPTED:
                raise DecidendiError(f"{source}: is encrypted; unpack the archive with its password")
            check_unpacked(member.file_size, member.compress_size, source)
            with reporting(source), _open_member(archive, member, source) as stream:
                yield from read_file(File(stream, name, source, member.compress_size, True), columns)
        except DecidendiError as error:
            yield error


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, source: str) -> io.BufferedReader:
    try:
        return io.BufferedReader(archive.open(member))  # type: ignore[arg-type]
    except NotImplementedError:
        raise DecidendiError(f"{source}: is packed by an unusual method; unpack the archive") from None
