"""CSV and TSV, as programs and spreadsheets save them."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice

from decidendi.documents.limits import MAX_BYTES
from decidendi.documents.lines import read_lines
from decidendi.documents.row import Row, column_key, no_column, row_error, shown
from decidendi.errors import DecidendiError

_HEADER_WITHIN_LINES = 30


def read_csv(stream: io.BufferedReader, source: str) -> Iterator[Row | DecidendiError]:
    return _read(read_lines(stream, source), source, delimiters=",;\t|")


def read_tsv(stream: io.BufferedReader, source: str) -> Iterator[Row | DecidendiError]:
    return _read(read_lines(stream, source), source, delimiters="\t,;|")


def _read(lines: Iterator[str], source: str, delimiters: str) -> Iterator[Row | DecidendiError]:
    # The limit is the whole process's, and its default of 128 kB is less than many a judgment.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    head = list(islice(lines, _HEADER_WITHIN_LINES))
    if not any(map(str.strip, head)):
        return
    header_number, delimiter, columns = _find_header(head, source, delimiters)
    # Strict, or a quote left open would silently make one document of two rows.
    reader = csv.reader(
        chain(head[header_number:], lines),
        delimiter=delimiter,
        skipinitialspace=f"{delimiter} " in head[header_number - 1],
        strict=True,
    )
    for number in count(header_number + 1):
        first_line = header_number + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            span = f"lines {first_line} to {header_number + reader.line_num}"
            yield row_error(
                source, number, f"{span} were not read: a quote is unclosed or not doubled ({error})"
            )
            continue
        if _is_blank(cells) or _is_header(cells, columns):
            continue
        if len(cells) < _width(columns) or not _is_blank(cells[_width(columns) :]):
            cause = f"the header has {_width(columns)} cells and this row {len(cells)}"
            yield row_error(source, number, f"{cause}; quote a text that holds {delimiter!r} or a line break")
        else:
            yield Row(
                source, number, {name: cell for name, cell in zip(columns, cells, strict=False) if name}
            )


def _find_header(head: Sequence[str], source: str, delimiters: str) -> tuple[int, str, list[str]]:
    """The first line with a cell `text`, below any title, and the delimiter that makes it one."""
    candidates = []
    for number, line in enumerate(head, start=1):
        splits = {d: next(csv.reader([line], delimiter=d, skipinitialspace=True), []) for d in delimiters}
        for delimiter, cells in splits.items():
            columns = [column_key(cell) for cell in cells]
            if "text" in columns and _is_title(head[: number - 1], delimiter, len(columns)):
                if twice := [name for name in columns if name and columns.count(name) > 1]:
                    raise DecidendiError(f"{source}: has two columns named {shown(twice[0])}")
                return number, delimiter, columns
        if not _is_blank(widest := max(splits.values(), key=len)):
            candidates.append(widest)
    # A title fills one cell, so the likeliest header is the first line that fills more.
    several = (cells for cells in candidates if sum(map(bool, cells)) > 1)
    raise DecidendiError(f"{source}: {no_column('text', next(chain(several, candidates), []))}")


def _is_title(lines: Sequence[str], delimiter: str, width: int) -> bool:
    """Rather than a header and rows, in which case "text" is only a word in one of this table's cells."""
    if sum(line.count('"') for line in lines) % 2:
        return False
    rows = csv.reader(lines, delimiter=delimiter)
    return not any(len(cells) == width > 1 and all(cells[1:]) for cells in rows)


def _width(columns: Sequence[str]) -> int:
    """Spreadsheets add empty columns on the right."""
    return max(index for index, name in enumerate(columns, start=1) if name)


def _is_blank(cells: Sequence[str]) -> bool:
    return not any(cell.strip().strip("\x1a") for cell in cells)


def _is_header(cells: Sequence[str], columns: Sequence[str]) -> bool:
    """A table that was made by joining files repeats its header."""
    return len(cells) == len(columns) and all(
        len(cell) < 2 * len(name) + 10 and column_key(cell).strip('"') == name
        for cell, name in zip(cells, columns, strict=True)
    )
