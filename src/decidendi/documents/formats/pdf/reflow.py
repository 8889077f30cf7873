"""Printed lines become paragraphs, and words that a line's end divided become whole."""

import re
from collections import Counter
from itertools import pairwise

from decidendi.documents.document import Document
from decidendi.documents.formats.pdf.pages import Line, Page

_STOPS = tuple(".!?:;…")
_CLOSERS = "\"'”’»)]"
_OPENS_ITEM = re.compile(r"(?:\d{1,4}(?:\.\d{1,3}){0,3}\.|\(?[a-z]{1,4}\)|[IVX]{1,5}\.|[A-Z]\.|[•▪–])\s")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LETTERS = re.compile(r"[^\W\d_]*")


def reflow(pages: list[Page]) -> Document:
    """A paragraph a line, with the offset at which each page starts."""
    lines = [line for page in pages for line in page.lines]
    layout, hyphens = _Layout(pages), _Hyphens(lines)
    parts, starts, length, index = [], [], 0, 0
    for page in pages:
        starts.append(length)
        for line in page.lines:
            index += 1
            text = line.text
            if index == len(lines):
                text += "\n"
            elif text.endswith(("-", "\xad")) and text[-2:-1].isalnum():
                text = text[:-1] + "-" * hyphens.belongs(text, lines[index].text)
            else:
                before = lines[max(index - 2, 0)]
                wraps = layout.wraps(before, line, lines[index], line is page.lines[-1])
                text += "\n" if not wraps else "" if text[-1] in "/–—" and text[-2:-1].isalnum() else " "
            parts.append(text)
            length += len(text)
    return Document("".join(parts), page_starts=tuple(starts))


class _Layout:
    def __init__(self, pages: list[Page]) -> None:
        lines = [line for page in pages for line in page.lines]
        self._left = sorted(line.left for line in lines)[len(lines) // 10]
        self._right = sorted(line.right for line in lines)[len(lines) * 9 // 10]
        # The distance between the lines of one paragraph, taken where a sentence plainly runs on.
        steps: dict[int, Counter[int]] = {}
        for page in pages:
            for line, following in pairwise(page.lines):
                if _runs_on(line, following):
                    steps.setdefault(round(line.size), Counter())[round(_step(line, following))] += 1
        self._steps = {size: max(found, key=found.__getitem__) for size, found in steps.items()}

    def wraps(self, before: Line, line: Line, following: Line, ends_page: bool) -> bool:
        """Whether `following` goes on with the paragraph of `line`."""
        if _runs_on(line, following):
            return True
        usual = self._steps.get(round(line.size), 1.3 * line.size)
        if not ends_page and _step(line, following) > usual + 0.25 * line.size:
            return False
        if abs(line.size - following.size) > 0.15 * line.size:
            return False
        if line.text.isupper() or following.left > line.left + 0.25 * (self._right - self._left):
            return False
        finished = line.text.rstrip(_CLOSERS).endswith(_STOPS)
        if finished and _OPENS_ITEM.match(following.text):
            return False
        margin = self._right
        if line.right - line.left > 0.5 * (self._right - self._left) and not finished:
            # A quotation has a margin of its own.
            margin = min(margin, max(before.right, line.right, following.right))
        letter = (following.right - following.left) / len(following.text)
        # The next word would not have fitted, had it been a little wider than its letters' average.
        return line.right + 1.3 * letter * (len(following.text.split(" ", 1)[0]) + 2) > margin


def _step(line: Line, following: Line) -> float:
    return line.baseline - following.baseline


def _runs_on(line: Line, following: Line) -> bool:
    return (
        following.text[0].islower()
        and not line.text.endswith(_STOPS)
        and not _OPENS_ITEM.match(following.text)
    )


class _Hyphens:
    """Tells "ill-/treatment" from "appli-/cant" by how the document spells its words elsewhere."""

    def __init__(self, lines: list[Line]) -> None:
        self._words: set[str] = set()
        divided = []
        for previous, line in pairwise([lines[-1], *lines]):
            words = _WORD.findall(line.text.casefold())
            if continued := previous.text.endswith("-"):
                divided.append(_halves(previous.text, line.text))
            self._words.update(words[continued : len(words) - line.text.endswith("-")])
        # Most word processors divide no words, and then every hyphen is the author's.
        self._divides = any(head and tail and head + tail in self._words for head, tail in divided)

    def belongs(self, line: str, following: str) -> bool:
        if line.endswith("\xad"):
            return False
        head, tail = _halves(line, following)
        if not (head and tail) or f"{head}-{tail}" in self._words:
            return True
        if head + tail in self._words:
            return False
        if following[0].isupper() or not self._divides:
            return True
        return tail in self._words and (head in self._words or head in ("ill", "non", "self", "well"))


def _halves(line: str, following: str) -> tuple[str, str]:
    head, tail = _LETTERS.match(line[-2::-1]), _LETTERS.match(following)
    return (head[0][::-1].casefold(), tail[0].casefold()) if head and tail else ("", "")
