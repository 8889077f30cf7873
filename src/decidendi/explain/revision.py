"""What-if: a text with passages struck out or rewritten, which remembers what each one was."""

from dataclasses import dataclass, field, replace

from decidendi.documents.document import Document
from decidendi.errors import DecidendiError


@dataclass(frozen=True)
class Change:
    """Where the new words stand in the revised text. A struck passage ends where it starts."""

    start: int
    end: int
    was: str = field(repr=False)


@dataclass(frozen=True)
class Revision:
    document: Document
    changes: tuple[Change, ...] = ()
    """In order, and apart from each other."""

    @property
    def text(self) -> str:
        return self.document.text

    def edit(self, start: int, end: int, words: str) -> "Revision":
        """Put `words` in place of `text[start:end]`. Changes that this touches become one with it."""
        if not 0 <= start <= end <= len(self.text):
            raise DecidendiError(f"an edit from {start} to {end} lies outside the text")
        touched = [change for change in self.changes if change.start <= end and start <= change.end]
        low = min([start, *(change.start for change in touched)])
        high = max([end, *(change.end for change in touched)])
        was = self.text[low:high]
        for change in reversed(touched):
            was = was[: change.start - low] + change.was + was[change.end - low :]
        text = self.text[:start] + words + self.text[end:]
        shift = len(text) - len(self.text)
        pages = tuple(page if page <= start else max(page, end) + shift for page in self.document.page_starts)
        return Revision(
            replace(self.document, text=text, page_starts=pages),
            (
                *(change for change in self.changes if change.end < start),
                *([] if text[low : high + shift] == was else [Change(low, high + shift, was)]),
                *(Change(c.start + shift, c.end + shift, c.was) for c in self.changes if c.start > end),
            ),
        )
