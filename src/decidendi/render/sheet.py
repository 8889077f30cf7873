"""A case laid out for reading: its sentences, marked where they count and greyed where set aside."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import Generic, TypeVar

from decidendi.courts.court import Removed
from decidendi.courts.preparation import Prepared
from decidendi.documents.document import Span
from decidendi.documents.paragraphs import find_numbers, find_paragraphs
from decidendi.explain.explanation import Passage
from decidendi.explain.revision import Change

Value = TypeVar("Value")

STRENGTHS = ("slight", "moderate", "strong")
_LONGEST_HEADING = 120


@dataclass(frozen=True)
class Mark:
    passage: Passage
    side: str
    strength: int
    """From 1 to 3, by the passage's weight as a share of the greatest in the case."""

    @property
    def words(self) -> str:
        return f"{STRENGTHS[self.strength - 1].capitalize()}, {self.side}"

    @property
    def sign(self) -> str:
        return ("+" if self.side == "for" else "−") * self.strength


@dataclass(frozen=True)
class Run:
    """Words that look alike."""

    text: str
    aside: str | None
    """Why no model reads them."""
    change: int | None
    """The place, among the revision's changes, of the one that struck or added them."""
    struck: bool


@dataclass(frozen=True)
class Piece:
    """A sentence that the model read, or what lies between two."""

    sentence: Span | None
    mark: Mark | None
    runs: tuple[Run, ...]


@dataclass(frozen=True)
class Block:
    number: str
    counted: bool
    """The number is a count from the top, and no part of the text."""
    style: str
    """title, heading or body."""
    aside: bool
    reasons: tuple[str, ...]
    """Those of the sections set aside that begin here."""
    pieces: tuple[Piece, ...]


def marks(passages: Sequence[Passage]) -> list[Mark]:
    greatest = max((abs(passage.weight) for passage in passages), default=0)
    return [
        Mark(
            passage,
            "against" if passage.weight < 0 else "for",
            1 + sum(abs(passage.weight) > share * greatest for share in (1 / 3, 2 / 3)),
        )
        for passage in passages
    ]


class _Layer(Generic[Value]):
    """Sorted, disjoint spans that each carry a value."""

    def __init__(self, spans: Sequence[Span], values: Sequence[Value]) -> None:
        self.edges = [edge for span in spans for edge in span]
        self._values = values

    def at(self, offset: int) -> Value | None:
        place, inside = divmod(bisect_right(self.edges, offset), 2)
        return self._values[place] if inside else None


class Sheet:
    """The text is shown with what was struck put back in, so its own offsets differ from the document's."""

    def __init__(self, prepared: Prepared, passages: Sequence[Passage], changes: Sequence[Change]) -> None:
        text = prepared.document.text
        self._starts = [change.start for change in changes]
        self._shifts = [0, *accumulate(len(change.was) for change in changes)]
        parts = pairwise([0, *self._starts, len(text)])
        struck = ["", *(change.was for change in changes)]
        self._text = "".join(was + text[start:end] for was, (start, end) in zip(struck, parts, strict=True))

        self._marks = {mark.passage.start: mark for mark in marks(passages)}
        self._sentences = _Layer([self._shown(*span) for span in prepared.spans], prepared.spans)
        self._removed = _Layer([self._shown(r.start, r.end) for r in prepared.removed], prepared.removed)
        self._changes: _Layer[tuple[int, bool]] = _Layer(
            [
                span
                for change, (before, after) in zip(changes, pairwise(self._shifts), strict=True)
                for span in pairwise((change.start + before, change.start + after, change.end + after))
            ],
            [(place, is_struck) for place in range(len(changes)) for is_struck in (True, False)],
        )
        self._cuts = sorted({*self._sentences.edges, *self._removed.edges, *self._changes.edges})
        counts = [] if prepared.numbered else prepared.paragraphs
        self._counts = {self._shown(start, start + 1)[0]: number for start, number in counts}

    def blocks(self) -> Iterator[Block]:
        paragraphs = find_paragraphs(self._text)
        numbers = find_numbers(self._text, paragraphs)
        number_ends = {number.start: number.end for number in numbers}
        # A case flattened to one line is still divided by its own numbers.
        starts = sorted({start for start, _ in paragraphs} | {n.start for n in numbers if n.own})
        announced: set[Removed] = set()
        for start, following in pairwise([*starts, len(self._text)]):
            end = start + len(self._text[start:following].rstrip())
            body = self._after_number(start, number_ends.get(start, start), end)
            may_head = body == start and following < len(self._text)
            cuts = [body, *self._cuts_within(body, end), end]
            worded = [left for left, right in pairwise(cuts) if self._text[left:right].strip()]
            removed = [self._removed.at(left) for left in worded]
            sections = [r for r in dict.fromkeys(removed) if r and r.reason != "paragraph number"]
            count = next((self._counts[left] for left in [start, *worded] if left in self._counts), None)
            yield Block(
                number=self._text[start:body].rstrip() or (f"¶ {count}" if count else ""),
                counted=body == start,
                style=_style(self._text[start:end]) if may_head else "body",
                aside=all(removed),
                reasons=tuple(section.reason for section in sections if section not in announced),
                pieces=tuple(self._pieces(cuts)),
            )
            announced.update(sections)

    def _after_number(self, start: int, number_end: int, end: int) -> int:
        """Where a paragraph's words begin. A number that a model reads, or a changed one, is among them."""
        is_aside = self._removed.at(start) and not self._cuts_within(start, number_end)
        if not is_aside or self._sentences.at(start) or self._changes.at(start):
            return start
        return end - len(self._text[number_end:end].lstrip())

    def _cuts_within(self, start: int, end: int) -> list[int]:
        return self._cuts[bisect_right(self._cuts, start) : bisect_right(self._cuts, end - 1)]

    def _pieces(self, cuts: Sequence[int]) -> Iterator[Piece]:
        for sentence, spans in groupby(pairwise(cuts), key=lambda span: self._sentences.at(span[0])):
            mark = self._marks.get(sentence[0]) if sentence else None
            yield Piece(sentence, mark, tuple(self._run(*span) for span in spans))

    def _run(self, start: int, end: int) -> Run:
        removed = self._removed.at(start)
        change, struck = self._changes.at(start) or (None, False)
        return Run(self._text[start:end], removed.reason if removed else None, change, struck)

    def _shown(self, start: int, end: int) -> Span:
        """A span of the document on the sheet. Words struck at either of its ends fall outside it."""
        return (
            start + self._shifts[bisect_right(self._starts, start)],
            end + self._shifts[bisect_right(self._starts, end - 1)],
        )


def _style(paragraph: str) -> str:
    if len(paragraph) > _LONGEST_HEADING:
        return "body"
    if paragraph.replace(" v. ", " ").isupper():
        return "title"
    return "heading" if paragraph[-1].isalnum() else "body"
