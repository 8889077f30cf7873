"""Sentences as offsets into the text."""

import re
from collections.abc import Iterable, Iterator

from decidendi.documents.document import Span

LONGEST = 1500
"""Characters in the longest piece: about 250 words."""

_WORD_CHARACTER = re.compile(r"\w")
_IDEOGRAPHIC_STOP = re.compile(r"[。！？]+[”’」』）]*")


def split_sentences(text: str, paragraphs: Iterable[Span]) -> list[Span]:
    """The trimmed sentences of each paragraph, none over `LONGEST`.

    A piece with no word in it, such as an ellipsis on its own line, joins the sentence before it.
    """
    import nupunkt

    tokenizer = nupunkt.load("default")
    ideographic = any(stop in text for stop in "。！？")
    spans: list[Span] = []
    for offset, paragraph_end in paragraphs:
        stops = [offset + end for _, end in tokenizer.span_tokenize(text[offset:paragraph_end])]
        if ideographic:
            stops += [stop.end() for stop in _IDEOGRAPHIC_STOP.finditer(text, offset, paragraph_end)]
        for start, end in _pieces(text, offset, sorted([*stops, paragraph_end])):
            if _WORD_CHARACTER.search(text, start, end):
                spans.append((start, end))
            elif spans and end - spans[-1][0] <= LONGEST:
                spans[-1] = (spans[-1][0], end)
    return spans


def _pieces(text: str, start: int, stops: list[int]) -> Iterator[Span]:
    for stop in stops:
        while start < stop:
            cut = stop if stop - start <= LONGEST else _cut(text, start)
            piece = text[start:cut].lstrip()
            if piece:
                yield cut - len(piece), cut - len(piece) + len(piece.rstrip())
            start = cut


def _cut(text: str, start: int) -> int:
    """Where to end a piece of an overlong sentence: after a clause if there is one, else after a word."""
    for mark in ("; ", ", ", " ", "\n"):
        found = text.rfind(mark, start + LONGEST // 2, start + LONGEST)
        if found >= 0:
            return found + 1
    return start + LONGEST
