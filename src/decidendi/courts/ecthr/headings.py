"""The Court's headings, in English and French, whether or not the text has kept its line breaks."""

import re
from dataclasses import dataclass
from functools import cache

from decidendi.documents.document import Span

Patterns = tuple[str, ...]

_REACH = 200
_QUOTATION_REACH = 20_000

_LINE_START = re.compile(r"(?:\A|[\r\n\f])[ \t\xa0#*]*+(?P<prefix>(?:[IVX]{1,4}|[A-Z0-9])[.)][ \t\xa0]*+)?\Z")
_LINE_END = re.compile(r"[ \t\xa0:.*]*+(?:[\r\n]|\Z)")
# "ESTABLISHMENT OF THE FACTS" and "THE LAW ON ALIENS" are other headings.
_JOINS_BEFORE = re.compile(
    r"(?:\b(?:OF|ON|TO|IN|BY|AND|WITH|UNDER|FOR|FROM|THE|RELEVANT|ADDITIONAL|OTHER|S|LES?|LA|DES?|DU|ET|SUR)"
    r"\s++|[\w“\"‘'«(-])\Z"
)
_JOINS_AFTER = re.compile(
    r"\s*+(?:[,;)”’-]|(?:OF|ON|IN|AND|AS|AT|TO|UNDER|BEFORE|GOVERNING|RELATING|CONCERNING|APPLICABLE"
    r"|DE|DU|DES|ET|DEVANT|INTERNE|INTERNATIONAL)\b(?!\s++THE\s++(?:ALLEGED|GOVERNMENT|MERITS))"
    # Headings set in small capitals reach plain text in lower case.
    r"|(?![a-z]{1,3}\s?[.)]|alleged|admissibility|preliminary|scope|joinder|the|sur|les?\b)[a-z])"
)
_SENTENCE_END = re.compile(r"(?:\A|[.:!?…”\"»)\]])\s*+\Z")
_SECTION_START = re.compile(
    r"(?:\s*+:)?\s++(?:(?:[IVX]{1,4}|[A-C]|[0-9]{1,4}) ?\.\s|(?:The|Alleged|ALLEGED)\b)"
)
_QUOTATION_MARK = re.compile(r'[“”«»"]')


@dataclass(frozen=True)
class Heading:
    start: int
    end: int
    capitals: bool


class Page:
    """A text in which to look for headings. Patterns are lower case, with one space for any white space."""

    def __init__(self, text: str) -> None:
        self.text = text
        # "İ" is the one letter whose lower case is longer, which would shift every later offset.
        self.lower = text.replace("İ", "I").lower()

    def matches(self, patterns: Patterns, start: int = 0, end: int | None = None) -> list[Span]:
        """Where any of the patterns stands, in order. Of two that overlap, the first and longest counts."""
        # One search for each is several times as fast as one for all, since each begins with plain letters.
        stop = len(self.lower) if end is None else end
        found = (
            match.span() for each in patterns for match in phrase(each).finditer(self.lower, start, stop)
        )
        spans: list[Span] = []
        for span in sorted(found, key=lambda span: (span[0], -span[1])):
            if not spans or span[0] >= spans[-1][1]:
                spans.append(span)
        return spans

    def has(self, pattern: str, start: int, end: int) -> bool:
        return phrase(pattern).search(self.lower, start, end) is not None

    def headings(self, patterns: Patterns, start: int = 0, end: int | None = None) -> list[Heading]:
        """Where a pattern stands as a heading, and not in a sentence, a longer heading or a quotation."""
        found = (self._heading(*span) for span in self.matches(patterns, start, end))
        return [heading for heading in found if heading and not self.quoted(heading.start)]

    def _heading(self, start: int, end: int) -> Heading | None:
        text = self.text
        if not text[start].isupper() or text[end : end + 1].isalpha() or text[start - 1 : start].isalpha():
            return None
        capitals = 2 * sum(map(str.isupper, text[start:end])) > end - start
        before = text[max(start - _REACH, 0) : start]
        line = _LINE_START.search(before)
        if line and _LINE_END.match(text, end):
            if line["prefix"]:
                return Heading(start - len(line["prefix"]), end, True) if capitals else None
            # A hard wrap can leave a few words of a sentence alone on a line.
            return (
                None
                if not capitals and text[end : end + 9].lstrip()[:1].islower()
                else Heading(start, end, capitals)
            )
        if capitals:
            alone = (line or not _JOINS_BEFORE.search(before[-40:])) and not _JOINS_AFTER.match(text, end)
        else:
            alone = bool(_SENTENCE_END.search(before) and _SECTION_START.match(text, end))
        return Heading(start, end, capitals) if alone else None

    def quoted(self, offset: int) -> bool:
        """Whether a quotation is open at `offset`. Judgments leave many unclosed, so it must close too."""
        low = max(offset - _QUOTATION_REACH, 0)
        before = max(self.text.rfind(mark, low, offset) for mark in '“”«»"')
        if before < 0 or not self._opens(before):
            return False
        after = _QUOTATION_MARK.search(self.text, offset, offset + _QUOTATION_REACH)
        return after is not None and not self._opens(after.start())

    def _opens(self, offset: int) -> bool:
        if self.text[offset] != '"':
            return self.text[offset] in "“«"
        return not self.text[offset - 1 : offset].strip(" \t\r\n\xa0([") and bool(
            self.text[offset + 1 : offset + 2].strip()
        )


@cache
def phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace(" ", r"\s++").replace("'", r"\s?['’]\s?"))
