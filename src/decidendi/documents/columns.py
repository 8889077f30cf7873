"""Which columns of a table hold the text and the id."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from decidendi.documents.row import Row, column_key, no_column
from decidendi.errors import DecidendiError

# The second of each is what exports of HUDOC call it.
_TEXTS = ("text", "full_text")
_IDS = ("id", "itemid")


@dataclass(frozen=True)
class Columns:
    """Names in any letter case. None stands for the usual ones."""

    text: str | None = None
    id: str | None = None

    def text_among(self, found: Collection[str]) -> str | None:
        return _first((column_key(self.text),) if self.text else _TEXTS, found)

    def id_among(self, found: Collection[str]) -> str | None:
        return _first((column_key(self.id),) if self.id else _IDS, found)

    def no_text(self, found: Collection[str]) -> str:
        cause = no_column(self.text or _TEXTS[0], found)
        return cause if self.text else f"{cause}; head the texts 'text', or give --text-column"

    def rename(self, row: Row) -> Row:
        """The row with its text under `text` and its id under `id`."""
        text, id = self.text_among(row.cells), self.id_among(row.cells)
        if text is None:
            raise row.error(self.no_text(row.cells))
        if self.id and id is None:
            raise DecidendiError(f"{row.source}: {no_column(self.id, row.cells)} in row {row.number}")
        cells = {name: cell for name, cell in row.cells.items() if name == "text" or name != text}
        cells["text"] = row.cells[text]
        if id:
            cells["id"] = row.cells[id]
        return replace(row, cells=cells)


USUAL_COLUMNS = Columns()


def _first(names: tuple[str, ...], found: Collection[str]) -> str | None:
    return next((name for name in names if name in found), None)
