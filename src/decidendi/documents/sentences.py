"""Sentences as offsets into the text."""

import re
from collections.abc import Iterable, Iterator

from decidendi.documents.document import Span

LONGEST = 1500
"""Characters in the longest piece: about 250 words."""

_WORD_CHARACTER = re.compile(r"\w")
_IDEOGRAPHIC_STOP = re.compile(r"[。！？]+[”’」』）]*")

# No sentence ends in one of these: "Rs. 220", "u/s. 302", "Smt. Devi".
_LEADS_ON = re.compile(
    r"(?<![\w'’./])(?:(?i:u/s|u/ss|u/arts?|r/w|sub-? ?ss?|m/s|v/s|vs|cls?|viz|i\.e|e\.g|smt|mohd|addl|misc)"
    r"|Rs|Mrs?|Ms|Messrs|Dr|Sh|Mst|Exh?|Ext)\.\Z"
)
# These may end a sentence, but not before a number: "P.W. 5", "A.I.R. 1953", "Nos. 2 and 3".
_ABBREVIATION = re.compile(
    r"(?:[A-Z]\. ?[A-Z]|\b(?i:nos?|arts?|secs?|ss?|rr?|pp?|paras?|vol|supp|suppl))\.\Z"
)
_NUMBER = re.compile(r"[(\[]?[0-9]")
_LIST_MARKER = re.compile(r"(?:[a-uw-z]|[ivx]{2,4})[.)]\s")
_WIDEST_GAP = 12


def split_sentences(text: str, paragraphs: Iterable[Span]) -> list[Span]:
    """The trimmed sentences of each paragraph, none over `LONGEST`.

    A piece with no word in it, such as an ellipsis on its own line, joins the sentence before it. So does
    the rest of a sentence that an abbreviation or a stray full stop has broken, even on another line.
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
    return _mend(text, spans)


def _mend(text: str, spans: list[Span]) -> list[Span]:
    # Where sentences do not begin with capitals, a small letter shows nothing.
    cased = 2 * sum(text[start].islower() for start, _ in spans) < len(spans)
    mended = spans[:1]
    for start, end in spans[1:]:
        first, last = mended[-1]
        near = start - last <= _WIDEST_GAP and end - first <= LONGEST
        if near and _continues(text[max(first, last - 12) : last], text[start : start + 6], cased):
            mended[-1] = (first, end)
        else:
            mended.append((start, end))
    return mended


def _continues(ending: str, opening: str, cased: bool) -> bool:
    if opening[0] in ",;:)" or _LEADS_ON.search(ending):
        return True
    if opening[0].islower():
        return cased and ending[-1] not in ":;," and not _LIST_MARKER.match(opening)
    return bool(_NUMBER.match(opening) and _ABBREVIATION.search(ending))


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
