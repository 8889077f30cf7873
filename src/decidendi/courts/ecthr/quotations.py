"""Whether a heading belongs to another court's judgment, quoted in the facts."""

import re
from bisect import bisect_left
from functools import cached_property

_MARK = re.compile(r'[“”«»"]')
_NUMBER = re.compile(r"(?<!\S)([0-9]{1,4}) ?\.\s+(?=[A-ZÉÀ])")
_CITES = re.compile(r"(?:Articles?|§|paragraphs?|[Nn]o\.|and|Rule)\s+\Z")
# Marks further apart than this are more likely two slips than one quotation.
_LONGEST = 20_000


class Quotations:
    """Reads the text only when asked, since bare facts have no heading to ask about."""

    def __init__(self, text: str) -> None:
        self._text = text

    def encloses(self, offset: int) -> bool:
        """Whether the mark before opens a quotation and the mark after closes one."""
        index = bisect_left(self._marks, (offset,))
        if not 0 < index < len(self._marks):
            return False
        (start, first_opens), (end, second_opens) = self._marks[index - 1 : index + 1]
        return first_opens and not second_opens and end - start < _LONGEST

    def interruption(self, offset: int) -> range:
        """The paragraph around the offset, if the case's numbering goes on after it, as after no ruling."""
        index = bisect_left(self._numbers, (offset,))
        if index:
            start, last = self._numbers[index - 1]
            for point, (end, number) in enumerate(self._numbers[index : index + 12], 1):
                if number != point:
                    return range(start, end) if number == last + 1 else range(0)
        return range(0)

    def paragraph_start(self, offset: int) -> int:
        """Where the numbered paragraph around the offset starts, or the offset itself if none is near."""
        index = bisect_left(self._numbers, (offset,))
        return (
            self._numbers[index - 1][0] if index and offset - self._numbers[index - 1][0] < 1500 else offset
        )

    @cached_property
    def _marks(self) -> list[tuple[int, bool]]:
        text = self._text
        return [
            (at, text[at] in "“«" or (text[at] == '"' and text[at - 1 : at] in " \xa0\r\n\t(:"))
            for at in (mark.start() for mark in _MARK.finditer(text))
        ]

    @cached_property
    def _numbers(self) -> list[tuple[int, int]]:
        return [
            (number.start(), int(number[1]))
            for number in _NUMBER.finditer(self._text)
            if not _CITES.search(self._text, max(0, number.start() - 14), number.start())
        ]
