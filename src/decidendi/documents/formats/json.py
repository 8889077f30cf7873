"""JSON: an array of objects, one object, or several objects in a row."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice

from decidendi.documents.columns import Columns
from decidendi.documents.formats.records import read_records
from decidendi.documents.limits import MAX_BYTES
from decidendi.documents.lines import read_pieces
from decidendi.documents.row import Row, column_key
from decidendi.errors import DecidendiError

_NEXT = re.compile(r"[^\s,\ufeff\x1a]")
_DECODER = json.JSONDecoder(strict=False)


def read_json(stream: io.BufferedReader, source: str, columns: Columns) -> Iterator[Row | DecidendiError]:
    records = (record for value in _values(_Text(stream, source)) for record in _unwrapped(value, columns))
    return read_records(_numbered(records), source, columns)


def _numbered(records: Iterator[object]) -> Iterator[tuple[int, object]]:
    """The only record of a file is the file itself, and has no number."""
    first = list(islice(records, 1))
    try:
        second = list(islice(records, 1))
    except DecidendiError:
        yield from enumerate(first, start=1)
        raise
    yield from enumerate(chain(first, second, records), start=len(second))


def _unwrapped(value: object, columns: Columns) -> list[object]:
    if not isinstance(value, dict):
        return [value]
    if columns.text_among([column_key(name) for name in value]) is None:
        lists = [inner for inner in value.values() if inner and isinstance(inner, list)]
        tables = [inner for inner in lists if isinstance(inner[0], dict)]
        # As in {"cases": [...]}.
        is_table = len(tables) == 1 and columns.text_among([column_key(name) for name in tables[0][0]])
        return tables[0] if is_table else [value]
    if all(isinstance(column, dict) for column in value.values()):
        # By default pandas writes a table column by column.
        rows = dict.fromkeys(chain.from_iterable(value.values()))
        return [{name: column.get(row) for name, column in value.items()} for row in rows]
    lengths = {len(column) if isinstance(column, list) else 0 for column in value.values()}
    if len(lengths) == 1 and 0 not in lengths and columns.id_among([column_key(name) for name in value]):
        # With a list of ids, the list of texts is not one case's paragraphs.
        return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
    return [value]


class _Text:
    """The part of a file that is being parsed, so that an array need not fit in memory."""

    def __init__(self, stream: io.BufferedReader, source: str) -> None:
        self.source = source
        self._pieces = read_pieces(stream, source)
        self._text, self._at, self._lines = "", 0, 1

    def peek(self) -> str:
        """The next character but for spaces and commas. Empty at the end."""
        while (found := _NEXT.search(self._text, self._at)) is None:
            self._at = len(self._text)
            if not self._extend():
                return ""
        self._at = found.start()
        return found[0]

    def skip(self) -> None:
        self._at += 1

    def value(self) -> object:
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                place = f"{error.msg.removesuffix(' at')} at line {self._lines + error.lineno - 1}"
                unfinished = error.msg.startswith("Unterminated") or len(self._text) - error.pos < 20
                if unfinished and len(self._text) - self._at > MAX_BYTES:
                    raise DecidendiError(
                        f"{self.source}: has an object of over {MAX_BYTES // 10**6} MB"
                    ) from None
                if not (unfinished and self._extend()):
                    raise DecidendiError(f"{self.source}: is not JSON, or is cut short ({place})") from None
            else:
                return value

    def _extend(self) -> bool:
        """Doubles what is left to parse, so that trying again costs linear time in all."""
        self._lines += self._text.count("\n", 0, self._at)
        parts = [self._text[self._at :]]
        wanted = min(max(len(parts[0]), 1 << 16), MAX_BYTES + 1 - len(parts[0]))
        while wanted > 0 and (piece := next(self._pieces, "")):
            parts.append(piece)
            wanted -= len(piece)
        self._text, self._at = "".join(parts), 0
        return len(parts) > 1


def _values(text: _Text) -> Iterator[object]:
    in_array = False
    while character := text.peek():
        if character == ("]" if in_array else "["):
            in_array = not in_array
            text.skip()
        else:
            yield text.value()
    if in_array:
        raise DecidendiError(f"{text.source}: is cut short: its array is never closed")
