"""Sentences as offsets into the text."""

import re
from collections.abc import Iterable, Iterator

from decidendi.documents.document import Span

LONGEST = 1500
"""Characters in the longest piece: about 250 words."""

_IDEOGRAPHIC_STOP = re.compile(r"[。！？]+[”’」』）]*")


def split_sentences(text: str, paragraphs: Iterable[Span]) -> list[Span]:
    """The trimmed sentences of each paragraph. None crosses a paragraph's end or is over `LONGEST`."""
    import nupunkt

    spans: list[Span] = []
    for offset, paragraph_end in paragraphs:
        for start, end in nupunkt.sent_spans(text[offset:paragraph_end]):
            spans.extend(_pieces(text, offset + start, offset + end))
    return spans


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    for stop in [*(match.end() for match in _IDEOGRAPHIC_STOP.finditer(text, start, end)), end]:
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
