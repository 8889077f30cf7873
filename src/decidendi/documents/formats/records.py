"""Tables with no header, in which each record names its own columns."""

from collections.abc import Iterator

from decidendi.documents.columns import Columns
from decidendi.documents.row import Row, make_row
from decidendi.errors import DecidendiError

_MOST_HELD_BACK = 1000


def read_records(
    records: Iterator[tuple[int, object]], source: str, columns: Columns, hint: str = ""
) -> Iterator[Row | DecidendiError]:
    """Bad rows wait for the first with a text, so that a file with none is one error, not many."""
    rows = (_row(source, number, record) for number, record in records)
    held_back: list[DecidendiError] = []
    found: dict[str, None] = {}
    for row in rows:
        if isinstance(row, DecidendiError):
            held_back.append(row)
        elif columns.text_among(row.cells):
            yield from held_back
            yield row
            yield from rows
            return
        else:
            found.update(dict.fromkeys(row.cells))
            held_back.append(row.error(columns.no_text(row.cells)))
        if len(held_back) == _MOST_HELD_BACK:
            break
    if found:
        extent = f", first {_MOST_HELD_BACK:,} rows" if len(held_back) == _MOST_HELD_BACK else ""
        raise DecidendiError(f"{source}{extent}: {columns.no_text(found)}")
    if held_back:
        raise DecidendiError(f"{held_back[0]}{hint}")


def _row(source: str, number: int, record: object) -> Row | DecidendiError:
    try:
        return record if isinstance(record, DecidendiError) else make_row(source, number, record)
    except DecidendiError as error:
        return error
