"""Where the facts of a whole document lie, among the parts that come before its reasoning."""

import re
from collections.abc import Iterator

from decidendi.courts.ecthr.headings import Heading
from decidendi.courts.ecthr.quotations import Quotations

Part = tuple[int, str]
"""Where a part starts, and what it is. It runs to the start of the next."""

FACTS = "facts"
_BEFORE_REASONING = ("complaints", "Commission's opinion", "final submissions", "Court's questions")

_TITLE_PAGE = re.compile(r"CASE\s+OF\s|AFFAIRE\s|(?:Application|Requête)s?\s+n\s?[o°]")
_SEQUEL = re.compile(
    r"\(\s*(?:just\s+satisfaction|article\s+(?:41|50)|r[eé]vision|interpr[eé]tation|satisfaction\s+équitable)"
    r"[^()]{0,30}\)\s+(?:\(|strasbourg|judgment|arrêt|the\s+european)"
    r"|(?:principal|original)\s+judgment\W{0,3}\)|arrêt\s+au\s+principal|revision\s+of\s+the\s+judgment"
    r"|\bthe\s+Court\s+(?:held|found)\b[^.]{0,200}(?:violat|breach)[^.]{0,60}Article",
    re.IGNORECASE,
)
_REFERRED = re.compile(r"Commission\s+(?:of\s+Human\s+Rights|européenne\s+des)")
_REPORT = re.compile(
    r"In\s+its\s+report\b[^;]{0,200}?Commission|Dans\s+son\s+rapport\b[^;]{0,200}?Commission"
)


def facts_after_title(text: str, headings: list[Heading], *, decided: bool) -> int | None:
    """The opening of one of the Court's documents that lacks the formula, as a communicated case does."""
    facts = next((one for one in headings if one.kind.startswith(FACTS) and one.certain), None)
    if facts is None or (facts.start >= 1000 and not decided):
        return None
    has_parts = any(one.certain and one.kind in ("procedure", *_BEFORE_REASONING) for one in headings)
    return facts.start if (decided and has_parts) or _TITLE_PAGE.search(text, 0, facts.start) else None


def parts_before_reasoning(
    text: str, opening: int, end: int, headings: list[Heading], quotations: Quotations
) -> Iterator[Part]:
    """The parts of a whole document that come before its reasoning."""
    yield 0, "front matter"
    headings = [one for one in headings if one.start >= opening]
    facts = _facts_heading(headings)
    if facts is None or facts.kind == "facts and procedure":
        # A judgment on just satisfaction or revision has no facts but what the first judgment found.
        is_judgment = (
            "judgment" in (formula := text[max(0, opening - 150) : opening].lower()) or "arrêt" in formula
        )
        is_decision = not is_judgment and ("decides" in formula or "décision" in formula)
        if not is_decision and _SEQUEL.search(text, 0, min(end, opening + 3000)):
            yield opening, "procedure"
            return
    if facts is None:
        start = opening
    else:
        start = facts.start if facts.kind == "circumstances" else facts.end
        if text[opening : facts.start].strip():
            yield opening, "procedure"
    yield start, FACTS

    current = FACTS
    for one in headings:
        kind = FACTS if one.kind in (FACTS, "domestic law") else one.kind
        if one.certain and one.start >= start and kind != current and kind in (FACTS, *_BEFORE_REASONING):
            if kind == "final submissions" and current == FACTS:
                yield from _unheaded_report(text, opening, start, one.start, quotations)
            current, start = kind, one.start
            yield start, kind
    if current == FACTS:
        yield from _unheaded_report(text, opening, start, end, quotations)


def _facts_heading(headings: list[Heading]) -> Heading | None:
    facts = [one for one in headings if one.kind.startswith(FACTS) or one.kind == "circumstances"]
    return next((one for one in facts if one.certain), facts[0] if facts else None)


def _unheaded_report(text: str, opening: int, start: int, end: int, quotations: Quotations) -> Iterator[Part]:
    """The oldest judgments close their facts with the Commission's opinion, under no heading."""
    report = _REPORT.search(text, max(start, end - 12_000), end)
    if report and _REFERRED.search(text, opening, opening + 1500):
        yield max(start, quotations.paragraph_start(report.start())), "Commission's opinion"
