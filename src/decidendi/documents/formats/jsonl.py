"""JSON Lines: one object a line."""

import io
import json
from collections.abc import Iterator

from decidendi.documents.lines import read_lines
from decidendi.documents.row import Row, make_row, no_column, row_error
from decidendi.errors import DecidendiError

_MOST_HELD_BACK = 1000


def read_jsonl(stream: io.BufferedReader, source: str) -> Iterator[Row | DecidendiError]:
    rows = _rows(stream, source)
    # There is no header. Bad rows wait for the first with a text, so a file with none is one error, not many.
    held_back: list[DecidendiError] = []
    columns: dict[str, None] = {}
    for row in rows:
        if isinstance(row, DecidendiError):
            held_back.append(row)
        elif "text" in row.cells:
            yield from held_back
            yield row
            yield from rows
            return
        else:
            columns.update(dict.fromkeys(row.cells))
            held_back.append(row.error(no_column("text", row.cells)))
        if len(held_back) == _MOST_HELD_BACK:
            break
    if columns:
        extent = f" in its first {_MOST_HELD_BACK:,} rows" if len(held_back) == _MOST_HELD_BACK else ""
        raise DecidendiError(f"{source}: {no_column('text', columns)}{extent}")
    if held_back:
        raise DecidendiError(f"{held_back[0]}; JSON Lines has one whole object on each line")


def _rows(stream: io.BufferedReader, source: str) -> Iterator[Row | DecidendiError]:
    for number, line in enumerate(read_lines(stream, source), start=1):
        if not (content := line.strip().strip("\ufeff\x1a")):
            continue
        try:
            yield make_row(source, number, json.loads(content, strict=False))
        except json.JSONDecodeError as error:
            yield row_error(source, number, f"is not JSON ({error.msg}: column {error.colno})")
        except (RecursionError, ValueError):
            yield row_error(
                source, number, "has JSON that is nested too deeply, or a number that is too long"
            )
        except DecidendiError as error:
            yield error
