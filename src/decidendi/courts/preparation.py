"""The one step between a document and any model, in training and in prediction alike."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from decidendi.courts.court import Label, Removed, Sections
from decidendi.courts.registry import get_court
from decidendi.documents.document import Document, Span
from decidendi.documents.paragraphs import find_numbers, find_paragraphs, find_references
from decidendi.documents.sentences import split_sentences
from decidendi.documents.words import count_words

# Text taken from a web page keeps these where the page had a space, or nothing.
_SPACE_IN_DISGUISE = ("&#xa0;", "&#xA0;", "&#160;", "&nbsp;", "\ufeff", "\u200b")
_ENTITY = re.compile(r"&#x?[0-9a-fA-F]{1,6};")


@dataclass(frozen=True)
class Prepared:
    """What a model reads of a document, and where each sentence of it stands in the original."""

    document: Document
    removed: tuple[Removed, ...] = field(repr=False)
    """Sorted and disjoint."""
    stated: Mapping[str, Label]
    """The labels that the document's own ruling states."""
    spans: list[Span] = field(repr=False)
    sentences: list[str] = field(repr=False)
    """The text of each span, less anything set aside inside it, with single spaces between its words."""
    numbered: bool
    """Whether the case numbers its own paragraphs."""
    paragraphs: list[tuple[int, int]] = field(repr=False)
    """The offset at which each paragraph starts, and its number."""

    @property
    def text(self) -> str:
        """All that a model reads, a sentence a line."""
        return "\n".join(self.sentences)

    @cached_property
    def words(self) -> int:
        return sum(map(count_words, self.sentences))

    def paragraph_at(self, offset: int) -> int | None:
        """The case's own number for the paragraph or, in a case with none, its place counted from 1."""
        index = bisect_right(self.paragraphs, offset, key=lambda paragraph: paragraph[0])
        return self.paragraphs[index - 1][1] if index else None


def prepare(document: Document, court: str | None, *, keep_numbers: bool = False) -> Prepared:
    """Set aside what exists only because the case was decided, and split the rest into sentences.

    Without a court, only paragraph numbers go. `keep_numbers` lets a model see them, which gives the outcome
    away: it is only for comparison with published figures.
    """
    # Spaces overwrite whatever is set aside, so that every offset stays that of the original.
    text = document.text
    for disguise in _SPACE_IN_DISGUISE:
        text = text.replace(disguise, " " * len(disguise))
    sections = Sections() if court is None else get_court(court).find_sections(text)
    text = _blank(text, sections.removed)

    paragraphs = find_paragraphs(text)
    numbers = find_numbers(text, paragraphs)
    own = [(number.start, number.value) for number in numbers if number.own]
    hidden = []
    if not keep_numbers:
        hidden += [Removed(number.start, number.end, "paragraph number") for number in numbers]
        hidden += [Removed(start, end, "paragraph number") for start, end in find_references(text)]
    removed = _disjoint([*sections.removed, *hidden])
    text = _blank(text, hidden)

    blocks = _divide(paragraphs, [number.start for number in numbers])
    spans = split_sentences(text, blocks)
    return Prepared(
        document=document,
        removed=removed,
        stated=sections.stated,
        spans=spans,
        sentences=[_plain(text[start:end]) for start, end in spans],
        numbered=bool(own),
        paragraphs=own or [(start, place) for place, (start, _) in enumerate(paragraphs, 1)],
    )


def _plain(sentence: str) -> str:
    # macOS and some PDFs write an accent apart from its letter.
    composed = unicodedata.normalize("NFC", _ENTITY.sub(lambda entity: html.unescape(entity[0]), sentence))
    return " ".join(composed.split())


def _disjoint(spans: Iterable[Removed]) -> tuple[Removed, ...]:
    kept: list[Removed] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if kept and span.start < kept[-1].end:
            span = Removed(kept[-1].end, span.end, span.reason)
        if span.start < span.end:
            kept.append(span)
    return tuple(kept)


def _blank(text: str, spans: Iterable[Removed]) -> str:
    parts, position = [], 0
    for span in _disjoint(spans):
        parts += [text[position : span.start], " " * (span.end - span.start)]
        position = span.end
    return "".join([*parts, text[position:]])


def _divide(paragraphs: list[Span], cuts: list[int]) -> list[Span]:
    """Cut the paragraphs at each of the sorted offsets that falls inside one."""
    blocks = []
    for start, end in paragraphs:
        for cut in cuts[bisect_right(cuts, start) : bisect_right(cuts, end - 1)]:
            blocks.append((start, cut))
            start = cut
        blocks.append((start, end))
    return blocks
