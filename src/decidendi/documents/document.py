"""One case's text, as it was read."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field

Span = tuple[int, int]
"""Start and end, in characters of `Document.text`."""


@dataclass(frozen=True)
class Document:
    """Every offset that the library reports counts characters of `text`."""

    text: str = field(repr=False)
    id: str = ""
    metadata: Mapping[str, str] = field(default_factory=dict, repr=False)
    """The other columns of a table's row. A model reads them only if it was trained to."""
    page_starts: tuple[int, ...] = field(default=(), repr=False)
    """For a PDF, the offset at which each page starts."""

    def page_at(self, offset: int) -> int | None:
        """The page, counted from 1 as a PDF viewer does. None where the document has no pages."""
        return bisect_right(self.page_starts, offset) or None
