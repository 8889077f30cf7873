"""CSV and TSV, as programs and spreadsheets save them."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice

from decidendi.documents.columns import Columns
from decidendi.documents.formats.header import (
    HEADER_WITHIN,
    check_names,
    is_blank,
    is_header,
    likeliest_header,
)
from decidendi.documents.limits import MAX_BYTES
from decidendi.documents.lines import read_lines
from decidendi.documents.row import Row, column_key, row_error
from decidendi.errors import DecidendiError


def read_csv(stream: io.BufferedReader, source: str, columns: Columns) -> Iterator[Row | DecidendiError]:
    return _read(read_lines(stream, source), source, columns, delimiters=",;\t|")


def read_tsv(stream: io.BufferedReader, source: str, columns: Columns) -> Iterator[Row | DecidendiError]:
    return _read(read_lines(stream, source), source, columns, delimiters="\t,;|")


def _read(
    lines: Iterator[str], source: str, columns: Columns, delimiters: str
) -> Iterator[Row | DecidendiError]:
    # The limit is the whole process's, and its default of 128 kB is less than many a judgment.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    head = list(islice(lines, HEADER_WITHIN))
    if not any(map(str.strip, head)):
        return
    header_number, delimiter, names = _find_header(head, source, columns, delimiters)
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
        if is_blank(cells) or is_header(cells, names):
            continue
        if len(cells) < _width(names) or not is_blank(cells[_width(names) :]):
            cause = f"the header has {_width(names)} cells and this row {len(cells)}"
            yield row_error(source, number, f"{cause}; quote a text that holds {delimiter!r} or a line break")
        else:
            yield Row(source, number, {name: cell for name, cell in zip(names, cells, strict=False) if name})


def _find_header(
    head: Sequence[str], source: str, columns: Columns, delimiters: str
) -> tuple[int, str, list[str]]:
    """The first line that names the text's column, below any title, and the delimiter that makes it one."""
    candidates = []
    for number, line in enumerate(head, start=1):
        splits = {d: next(csv.reader([line], delimiter=d, skipinitialspace=True), []) for d in delimiters}
        for delimiter, cells in splits.items():
            names = [column_key(cell) for cell in cells]
            if columns.text_among(names) and _is_title(head[: number - 1], delimiter, len(names)):
                check_names(names, source)
                return number, delimiter, names
        if not is_blank(widest := max(splits.values(), key=len)):
            candidates.append(widest)
    raise DecidendiError(f"{source}: {columns.no_text(likeliest_header(candidates))}")


def _is_title(lines: Sequence[str], delimiter: str, width: int) -> bool:
    """Rather than a header and rows, in which case "text" is only a word in one of this table's cells."""
    if sum(line.count('"') for line in lines) % 2:
        return False
    rows = csv.reader(lines, delimiter=delimiter)
    return not any(len(cells) == width > 1 and all(cells[1:]) for cells in rows)


def _width(names: Sequence[str]) -> int:
    """Spreadsheets add empty columns on the right."""
    return max(index for index, name in enumerate(names, start=1) if name)
