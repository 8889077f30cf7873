"""What is printed on a page but is no part of the case: running heads, page numbers, footnotes, stamps."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from decidendi.documents.formats.pdf.pages import Line, Page, body_size

_EDGE_LINES = 4
_EDGE_SHARE = 0.2
_MARGIN_SHARE = 0.07
_DRIFT = 4
_PAGE_NUMBER = re.compile(r"(?:page|p\.)?[-–—(\[:|]{0,2}#(?:(?:of|/|sur)#|\|page)?[-–—)\]:|]{0,2}")
_DIGITS = re.compile(r"\d+")
_NOTE = re.compile(r"[\[(]?(\d{1,3})(?!\d)")
_STAMP = re.compile(r"Digitally signed by\b|Signature Not Verified|Validity unknown|Signature valid\b")
_STAMP_FIELD = re.compile(r"(?:Date|Reason|Location|DN): ?|\d\d:\d\d:\d\d")


def strip_furniture(pages: list[Page]) -> list[Page]:
    body = body_size(pages)
    running = _running_heads(pages, body)
    stripped, note_size = [], None
    for page in pages:
        lines = _without_stamp(_without_heads(page, running, body), body)
        lines, note_size = _without_footnotes(lines, body, note_size)
        stripped.append(replace(page, lines=lines))
    return stripped


def _running_heads(pages: list[Page], body: float) -> set[tuple[str, int]]:
    """The forms of line that recur in one place, which the case's own lines seldom take."""
    steps = Counter(round(a.baseline - b.baseline) for page in pages for a, b in pairwise(page.lines))
    usual = max(steps, key=steps.__getitem__, default=0)
    found: Counter[tuple[str, int]] = Counter()
    taken: Counter[int] = Counter()
    for page in pages:
        for line in {line for edge in _edges(page) for line in edge}:
            taken[_place(line)] += 1
            in_step = any(abs(abs(other.baseline - line.baseline) - usual) < 0.6 for other in page.lines)
            # Formulas recur too, in the type and the rhythm of the text.
            if abs(line.size - body) > 0.1 or not (in_step or line.text[0].islower()):
                found[_form(line), _place(line)] += 1
    # Odd and even pages may have different heads, and the first page none.
    return {
        (form, place)
        for form, place in found
        if sum(found[form, place + drift] for drift in (-1, 0, 1))
        >= max(2, len(pages) // 5, taken[place] / 3)
    }


def _edges(page: Page) -> tuple[list[Line], list[Line]]:
    """The lines near the top and those near the bottom, the outermost first."""
    reach = _EDGE_SHARE * (page.top - page.bottom)
    downwards = sorted(page.lines, key=lambda line: -line.baseline)
    return (
        [line for line in downwards[:_EDGE_LINES] if line.baseline > page.top - reach],
        [line for line in downwards[::-1][:_EDGE_LINES] if line.baseline < page.bottom + reach],
    )


def _form(line: Line) -> str:
    return _DIGITS.sub("#", "".join(line.text.split()).casefold())


def _place(line: Line) -> int:
    return round(line.baseline / _DRIFT)


def _without_heads(page: Page, running: set[tuple[str, int]], body: float) -> list[Line]:
    margin = _MARGIN_SHARE * (page.top - page.bottom)
    heads = set()
    for edge in _edges(page):
        for depth, line in enumerate(edge):
            # A head that stands once, as on a single page, shows only by its small type and its place.
            apart = all(not 1 < abs(other.baseline - line.baseline) < 1.8 * body for other in page.lines)
            in_margin = not page.bottom + margin < line.baseline < page.top - margin
            numbered = _PAGE_NUMBER.fullmatch(_form(line)) and (apart or in_margin)
            if (
                (_form(line), _place(line)) in running
                or numbered
                or (apart and in_margin and line.size < 0.9 * body)
            ):
                heads.add(line)
            elif depth:
                # One line may stand further out, as the citation that a registry stamps on the first page.
                break
    return [line for line in page.lines if line not in heads]


def _without_stamp(lines: list[Line], body: float) -> list[Line]:
    """A digital signature is usually a form field, which is never read. Printing flattens it into text."""
    stamps = [line for line in lines if _STAMP.match(line.text) and len(line.text) < 60][:10]
    return [
        line
        for line in lines
        if not any(
            abs(line.baseline - stamp.baseline) < 7 * stamp.size
            and (
                line is stamp
                or _STAMP_FIELD.match(line.text)
                or (line.size < 0.8 * body and abs(line.size - stamp.size) < 0.5 and len(line.text) < 40)
            )
            for stamp in stamps
        )
    ]


def _without_footnotes(
    lines: list[Line], body: float, open_size: float | None
) -> tuple[list[Line], float | None]:
    """Also gives the size of type of a footnote that runs on to the next page.

    Quotations are set small too, so a footnote is known by its number: raised, or called in the text above.
    """
    called = {line.text[start:end]: line for line in reversed(lines) for start, end in line.marks if start}
    notes: list[Line] = []
    small: list[Line] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if line.size > 0.97 * body:
            break
        small.append(line)
        number = _NOTE.match(line.text)
        raised = bool(line.marks) and line.marks[0][0] == 0
        if number and (raised or called.get(number[1], line).baseline > line.baseline):
            notes += small
            small = []
    if open_size is not None and len(notes) + len(small) < len(lines):
        for line in small:
            if abs(line.size - open_size) > 0.1:
                break
            notes.append(line)
    gone = set(notes)
    numbers = {number[1] for line in notes if (number := _NOTE.match(line.text))}
    runs_on = notes and notes[0].text[-1].isalpha() and notes[0].right > 0.95 * max(x.right for x in lines)
    kept = [_without_calls(line, numbers) for line in lines if line not in gone]
    return [line for line in kept if line.text], notes[0].size if runs_on else None


def _without_calls(line: Line, numbers: set[str]) -> Line:
    text = line.text
    for start, end in reversed(line.marks):
        if text[start:end] in numbers:
            text = text[:start] + text[end:]
    return replace(line, text=text.strip(), marks=())
