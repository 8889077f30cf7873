"""One row of a table, whatever its format."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from decidendi.documents.document import Document
from decidendi.documents.limits import MAX_CHARACTERS, TOO_LONG
from decidendi.errors import DecidendiError

_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_NAME = 30
_MOST_NAMES = 20

NO_TEXT = "the text is empty"


@dataclass(frozen=True)
class Row:
    source: str
    """The file, as messages name it."""
    number: int
    """From 1, as a spreadsheet or an editor shows it. 0 for a record that is a whole file."""
    cells: Mapping[str, object] = field(repr=False)
    """By `column_key`."""
    file: str = ""
    """The file, as ids name it."""

    def error(self, cause: str) -> DecidendiError:
        return row_error(self.source, self.number, cause)

    def cell(self, column: str) -> str:
        return cell_text(self.cells.get(column)).strip()

    def document(self, table: str) -> Document:
        """The row's text, or its list of paragraphs. A row without an id is named after its file."""
        if "text" not in self.cells:
            raise self.error(no_column("text", self.cells))
        value = self.cells["text"]
        paragraphs = value if isinstance(value, list | tuple) else [] if is_null(value) else [value]
        if not all(isinstance(paragraph, str) for paragraph in paragraphs):
            raise self.error("text is neither a string nor a list of strings")
        text = "\n".join(map(cell_text, paragraphs))
        if fault := text_fault(text):
            raise self.error(fault)
        metadata = {
            name: cell for name in self.cells if name not in ("text", "id") and (cell := self.cell(name))
        }
        name = (self.file or table) + (f":{self.number}" if self.number else "")
        return Document(text, self.cell("id") or name, metadata)


def make_row(source: str, number: int, record: object) -> Row:
    """A row from a mapping with any spelling of its column names."""
    if not isinstance(record, Mapping):
        raise row_error(source, number, 'is not an object such as {"text": "..."}')
    cells = {column_key(name): value for name, value in record.items()}
    if len(cells) < len(record):
        raise row_error(source, number, "has two columns of one name")
    return Row(source, number, cells)


def row_error(source: str, number: int, cause: str) -> DecidendiError:
    return DecidendiError(f"{source}, row {number}: {cause}" if number else f"{source}: {cause}")


def column_key(name: object) -> str:
    # A byte-order mark lands inside a table that was made by joining files.
    return " ".join(str(name).replace("\ufeff", "").split()).casefold()


def is_null(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def cell_text(value: object) -> str:
    if is_null(value):
        return ""
    if isinstance(value, list | tuple):
        return ";".join(map(cell_text, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # JSON can spell half a surrogate pair, which cannot be tokenised or written. One for one keeps offsets.
    return _SURROGATE.sub("\ufffd", str(value))


def text_fault(text: str) -> str | None:
    if len(text) > MAX_CHARACTERS:
        return TOO_LONG
    return None if text and not text.isspace() else NO_TEXT


def no_column(wanted: str, found: Iterable[str]) -> str:
    names = [shown(name) for name in found if name.strip()]
    listed = ", ".join(names[:_MOST_NAMES]) + (", ..." if len(names) > _MOST_NAMES else "")
    return f"no {wanted!r} column (found {listed or 'none'})"


def shown(name: str) -> str:
    """A name or value for a message. With no header it may be case text, so prose is not quoted."""
    return (
        repr(name) if len(name) <= _LONGEST_NAME and len(name.split()) <= 3 else f"<{len(name)} characters>"
    )
