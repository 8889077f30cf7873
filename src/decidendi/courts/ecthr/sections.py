"""Which parts of a judgment or decision are its facts, and which exist only because it was decided."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from decidendi.courts.court import Removed, Sections
from decidendi.courts.ecthr.facts import FACTS, Part, facts_after_title, parts_before_reasoning
from decidendi.courts.ecthr.headings import Heading, find_headings, find_opening
from decidendi.courts.ecthr.quotations import Quotations
from decidendi.courts.ecthr.ruling import read_ruling

_VERB = (
    r"(?:Holds|Declares|Decides|Dismisses|Rejects|Joins|Upholds|Strikes|Takes|Finds|Dit|Déclare|Décide|Rejette"
    r"|Joint|Prend)\b"
)
_REASONS = re.compile(
    r"F ?(?i:or\s+the(?:se|\s+above)\s+reasons)|for\s+these\s+reasons|P ?(?i:ar\s+ces\s+motifs)"
)
_ORDERS = re.compile(
    r"(?i:[\s,]*(?:and\s[^,]{0,80},\s*)?(?:the\s+(?:court|commission)|la\s+(?:cour|commission))\b)"
    rf"(?:[^.]{{0,60}}?(?:[\s.]*1\s?\.\s*)?(?:{_VERB}|{_VERB.upper()[:-2]})"
    r"|[\s,]+(?:unanimously[\s,]+)?(?:1\.\s*)?(?:holds|declares)\s[^.]{0,60}(?:Article|application))"
)
_IN_CAPITALS = re.compile(
    r"[\s,]*(?:THE\s+CO(?:URT|MMISSION)|LA\s+CO(?:UR|MMISSION))\b(?!\s+OF\b)|[\s,]*1\.\s"
)
_FIRST_ORDER = re.compile(
    r"Holds\b[^.;]{0,60}that\s|Declares\b[^.;]{0,40}the\s+(?:application|complaint)|D[EÉ]CLARES?\s+(?:THE|LA)\s"
    r"|Decides\b[^.;]{0,40}to\s+strike|Dit\b[^.;]{0,60}qu['’]il\s|Déclare\b[^.;]{0,40}la\s+requête"
)
_CLOSING = re.compile(r"Done\s+in\s+(?:English|French)|(?:Fait|Rendu)\s+en\s+(?:français|anglais)")
_ANNEX = re.compile(
    r"(?P<opinion>(?:(?:JOINT|PARTLY|PARTIALLY)\s+){0,2}(?:DISSENTING|CONCURRING|SEPARATE)\s+OPINION"
    r"|OPINION\s+(?:DISSIDENTE|CONCORDANTE|S[EÉ]PAR[EÉ]E|PARTIELLEMENT|EN\s+PARTIE|COMMUNE)"
    r"|D[EÉ]CLARATION\s+(?:OF|BY|DE|DU)\s+(?:JUDGE|M|JUGE))|APPENDIX|ANNEXE?\b"
)
_VOICE = (
    r"The\s+Court\s+(?:finds|notes|considers|observes|reiterates|recalls)"
    r"|La\s+Co(?:ur|mmission)\s+(?:constate|note|estime|observe|rappelle|relève)"
)
_COURT_SPEAKS = re.compile(_VOICE)
_ARGUMENT = re.compile(
    rf"[\s:]*(?:\w{{1,4}}\.\s+)?(?:{_VOICE}|The\s+applicants?\s+(?:complain|allege)"
    r"|(?i:(?:on\s+)?(?:the\s+)?alleged\s+(?:violation|breach)|admissibility|sur\s+la\s+violation))"
)
_ARGUMENT_OR_TITLE = re.compile(rf"{_ARGUMENT.pattern}|\s+(?:I\s?\.\s+)?[A-Z]{{3}}")
# The masthead, after any style rules and a few words in capitals. A case that only cites one has prose first.
_SUMMARY = re.compile(
    r"(?:\s*+\.\w++\s*+\{[^{}]*+\})*+(?:&#xa0;|[^a-z]){0,300}?"
    r"(?i:(?:press\s+release\s+)?issued\s+by\s+the\s+Registrar|Communiqué\s+(?:de\s+presse\s+)?du\s+Greffi"
    r"|Information\s+Note\s+on\s+the\s+Court|Note\s+d\s?['’]\s?information\s+sur\s+la\s+jurisprudence)"
)


def find_sections(text: str) -> Sections:
    # A press release or an information note tells the result throughout, under no heading that sets it apart.
    if _SUMMARY.match(text):
        return Sections((Removed(0, len(text), "Registry's summary of a decided case"),))
    quotations = Quotations(text)
    headings = find_headings(text)
    opening = find_opening(text, headings)
    earliest = None if opening is None else _past_the_facts(text, opening, headings, quotations)
    ruling, quoted = _find_ruling(text, earliest, quotations)
    body = [one for one in headings if (opening or 0) <= one.start < ruling]
    own = _unquoted(body, quoted, quotations)
    reasoning = _find_reasoning(text, own, ruling, whole=opening is not None)
    if opening is not None and reasoning == ruling:
        # A whole document has reasoning somewhere, and the lesser harm is to lose some facts.
        reasoning = _find_reasoning(text, body, ruling, whole=True)
        if reasoning == ruling and (voice := _COURT_SPEAKS.search(text, opening, ruling)):
            reasoning = voice.start()
    # Under no heading of its own, the reasoning may have begun earlier: no corpus should take such a case.
    headed = any(one.start == reasoning and one.kind == "reasoning" for one in body)
    own = [one for one in own if one.start < reasoning]
    if opening is None:
        opening = facts_after_title(text, own, decided=reasoning < ruling < len(text))

    parts = (
        [(0, FACTS)]
        if opening is None
        else list(parts_before_reasoning(text, opening, reasoning, own, quotations))
    )
    parts += [(reasoning, "reasoning" if headed else "likely reasoning"), (ruling, "ruling")]
    parts += [*_annexes(text, ruling), (len(text), "")]
    removed = tuple(
        Removed(start, end, kind)
        for (start, kind), (end, _) in pairwise(parts)
        if kind != FACTS and text[start:end].strip()
    )
    orders = next((text[span.start : span.end] for span in removed if span.reason == "ruling"), "")
    return Sections(removed, read_ruling(_CLOSING.split(orders, 1)[0]) if orders else {})


def _past_the_facts(text: str, opening: int, headings: list[Heading], quotations: Quotations) -> int:
    """A ruling that comes before the heading of the reasoning is another court's."""
    closing = _CLOSING.search(text, opening)
    body = range(opening, closing.start() if closing else len(text))
    law = (one.start for one in headings if one.kind == "reasoning" and one.certain and one.start in body)
    return next((start for start in law if not quotations.encloses(start)), opening)


def _find_ruling(text: str, earliest: int | None, quotations: Quotations) -> tuple[int, list[range]]:
    """Where the Court's ruling starts, or else the text's end, and the paragraphs that quote other rulings.

    `earliest` is given for a whole document, which has a ruling however it is headed.
    """
    quoted: list[range] = []
    doubted = len(text)
    for reasons in _REASONS.finditer(text, earliest or 0):
        start, end = reasons.span()
        if not (_ORDERS.match(text, end) or (reasons[0].isupper() and _IN_CAPITALS.match(text, end))):
            continue
        paragraph = quotations.interruption(start)
        if paragraph and not _CLOSING.search(text, start, min(paragraph.stop, start + 3000)):
            quoted.append(paragraph)
        elif not quotations.encloses(start):
            return start, quoted
        if _FIRST_ORDER.search(text, end, end + 400):
            doubted = start
    if earliest is None:
        return len(text), quoted
    if doubted < len(text):
        return doubted, [paragraph for paragraph in quoted if doubted not in paragraph]
    orders = (order.start() for order in _FIRST_ORDER.finditer(text, earliest))
    return next((start for start in orders if not quotations.encloses(start)), len(text)), quoted


def _unquoted(headings: list[Heading], quoted: list[range], quotations: Quotations) -> list[Heading]:
    def is_quoted(offset: int) -> bool:
        index = bisect_right(quoted, offset, key=lambda paragraph: paragraph.start)
        return (index > 0 and offset in quoted[index - 1]) or quotations.encloses(offset)

    return [one for one in headings if not is_quoted(one.start)]


def _find_reasoning(text: str, headings: list[Heading], ruling: int, *, whole: bool) -> int:
    """Where the reasoning starts, or the ruling if there is none."""
    law = [one for one in headings if one.kind == "reasoning"]
    certain = [one for one in law if one.certain]
    # A colon announces a quotation, unless no other heading is left.
    unannounced = [
        one for one in certain if not text[max(0, one.start - 9) : one.start].rstrip().endswith(":")
    ]
    next_words = _ARGUMENT_OR_TITLE if whole else _ARGUMENT
    likely = [
        one
        for one in headings
        if (one.kind == "reasoning" and next_words.match(text, one.end))
        or (one.kind == "first complaint" and one.certain)
    ]
    found = unannounced or certain or likely
    return found[0].start if found else ruling


def _annexes(text: str, ruling: int) -> Iterator[Part]:
    current = "ruling"
    for annex in _ANNEX.finditer(text, ruling):
        if annex["opinion"]:
            yield annex.start(), "separate opinions"
            return
        if current == "ruling":
            current = "appendix"
            yield annex.start(), current
