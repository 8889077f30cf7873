"""The row that names a table's columns."""

from collections.abc import Sequence
from itertools import chain

from decidendi.documents.row import column_key, shown
from decidendi.errors import DecidendiError

HEADER_WITHIN = 30
"""How far down the header may stand, below a title."""


def likeliest_header(rows: Sequence[Sequence[str]]) -> Sequence[str]:
    """A title fills one cell, so it is the first row that fills more."""
    several = (cells for cells in rows if sum(map(bool, cells)) > 1)
    return next(chain(several, rows), [])


def check_names(names: Sequence[str], source: str) -> None:
    seen = set()
    for name in filter(None, names):
        if name in seen:
            raise DecidendiError(f"{source}: has two columns named {shown(name)}")
        seen.add(name)


def is_blank(cells: Sequence[str]) -> bool:
    return not any(cell.strip().strip("\x1a") for cell in cells)


def is_header(cells: Sequence[str], names: Sequence[str]) -> bool:
    """A table that was made by joining files repeats its header."""
    return len(cells) == len(names) and all(
        len(cell) < 2 * len(name) + 10 and column_key(cell).strip('"') == name
        for cell, name in zip(cells, names, strict=True)
    )
