"""One case's text, as it was read."""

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
