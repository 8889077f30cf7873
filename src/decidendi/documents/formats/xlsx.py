"""Excel: every visible sheet that has the text's column."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import datetime, time
from itertools import islice

from decidendi.documents.columns import Columns
from decidendi.documents.formats.header import (
    HEADER_WITHIN,
    check_names,
    is_blank,
    is_header,
    likeliest_header,
)
from decidendi.documents.packing import check_office_file
from decidendi.documents.row import Row, cell_text, column_key, row_error
from decidendi.errors import DecidendiError

_FULL_CELL = 32_767


def read_xlsx(stream: io.BufferedReader, source: str, columns: Columns) -> Iterator[Row | DecidendiError]:
    import openpyxl

    with zipfile.ZipFile(stream) as package:
        check_office_file(package, source)
    # It warns of every feature that it would lose in saving, and nothing is saved.
    warnings.filterwarnings("ignore", module="openpyxl")
    with closing(openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)) as book:
        tables, titles = [], []
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            # Some programs declare a wrong extent, and the rows beyond it would be lost.
            sheet.reset_dimensions()
            rows = ([_text(cell) for cell in cells] for cells in sheet.iter_rows(values_only=True))
            filled = ((number, cells) for number, cells in enumerate(rows, start=1) if not is_blank(cells))
            for _, cells in islice(filled, HEADER_WITHIN):
                if columns.text_among(names := [column_key(cell) for cell in cells]):
                    tables.append((sheet.title, names, filled))
                    break
                titles.append(cells)
        if titles and not tables:
            raise DecidendiError(f"{source}: {columns.no_text(likeliest_header(titles))}")
        for title, names, filled in tables:
            name = f"{source}[{title}]" if len(tables) > 1 else source
            check_names(names, name)
            for number, cells in filled:
                if not is_header(cells, names):
                    yield _row(name, number, names, cells, columns)


def _row(
    source: str, number: int, names: list[str], cells: Sequence[str], columns: Columns
) -> Row | DecidendiError:
    row = {name: cells[at] if at < len(cells) else "" for at, name in enumerate(names) if name}
    if len(row[columns.text_among(names) or ""].encode("utf-16-le", "replace")) // 2 == _FULL_CELL:
        cause = f"the text fills Excel's {_FULL_CELL:,} characters for a cell, so its end was cut off"
        return row_error(source, number, f"{cause}; give the case as a file, or in CSV not saved by Excel")
    return Row(source, number, row)


def _text(cell: object) -> str:
    if isinstance(cell, str) and "_x" in cell:
        from openpyxl.utils.escape import unescape

        # Excel writes a carriage return as _x000D_.
        cell = unescape(cell)
    return cell_text(cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell)
