"""JSON Lines: one object a line."""

import io
import json
from collections.abc import Iterator

from decidendi.documents.columns import Columns
from decidendi.documents.formats.records import read_records
from decidendi.documents.lines import read_lines
from decidendi.documents.row import Row, row_error
from decidendi.errors import DecidendiError


def read_jsonl(stream: io.BufferedReader, source: str, columns: Columns) -> Iterator[Row | DecidendiError]:
    hint = "; JSON Lines has one whole object on each line"
    return read_records(_records(stream, source), source, columns, hint)


def _records(stream: io.BufferedReader, source: str) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(read_lines(stream, source), start=1):
        if not (content := line.strip().strip("\ufeff\x1a")):
            continue
        try:
            record = json.loads(content, strict=False)
        except json.JSONDecodeError as error:
            record = row_error(source, number, f"is not JSON ({error.msg}: column {error.colno})")
        except (RecursionError, ValueError):
            cause = "has JSON that is nested too deeply, or a number that is too long"
            record = row_error(source, number, cause)
        yield number, record
