"""The parts of a judgment or decision that exist only because the case was decided.

What is left is what the 2019 corpus's train split holds: all from the facts' heading to the complaints, the
proceedings before the Commission or the reasoning, whichever comes first.
"""

from itertools import pairwise

from decidendi.courts.court import Removed, Sections
from decidendi.courts.ecthr.headings import Heading, Page
from decidendi.courts.ecthr.ruling import find_ruling, read_ruling

_FACTS = (
    r"as to the facts",
    r"the facts(?: and procedure)?",
    r"facts(?: and procedure)?",
    r"procedure and facts",
    r"subject matter of the case",
    r"en fait",
    r"faits(?: et proc[eé]dure)?",
    r"objet de l'affaire",
)
_OPENING = (r"proc[eé]dure", r"introduction")
_REASONING = (
    r"as to the law",
    r"the (?:law|court's assessment)",
    r"reasons for the decision",
    r"en droit",
    r"appr[eé]ciation de la cour",
    r"motifs de la d[eé]cision",
)
_FIRST_COMPLAINT = (r"alleged violations? of articles? [0-9]+",)
_AFTER_THE_FACTS = {
    "complaints": (r"complaints?", r"griefs?"),
    "Commission's opinion": (r"proceedings before the commission", r"proc[eé]dure devant la commission"),
    "final submissions": (
        r"the government's final submissions(?: to the court)?",
        r"final submissions(?: made)?(?: to the court)?(?: by the government)?",
        r"conclusions pr[eé]sent[eé]es [aà] la cour",
    ),
}
_QUESTIONS = (r"questions? (?:to the|aux) parties",)
_OPINION = (
    r"(?:(?:joint|partly|partially|concurring|dissenting|separate|individual),? ){1,5}opinion",
    r"opinion (?:en partie |partiellement |commune )?(?:dissidente|concordante|s[eé]par[eé]e)",
)
_DELIVERY = (
    r"deli(?:vers the following judgment(?:[^:.]{0,200}:)?|berated[^:.]{0,200}?decides as follows\s*+:?)",
    r"rend (?:l'arrêt que voici(?:[^:.]{0,200}:)?|la décision suivante\s*+:?)",
)
_BENCH = (
    r"(?:of human rights|des droits de l'homme)[\s\S]{0,400}?(?:sitting|composed|siégeant|composée|constitu)"
)
_TITLE = r"case of |affaire |application no|requête n|strasbourg|•|font-family:"
_CONVENTION_TALK = r"alleged|violation|convention|government|gouvernement|the court (?:notes|finds|considers)"
_SENTENCE_END = r"[a-z0-9é]{4}[)”]?\s?\.\s"
_CHARACTERS_A_SENTENCE = 1000


def find_sections(text: str) -> Sections:
    page = Page(text)
    delivered = _find_delivery(page)
    reasonings = page.headings(_REASONING, delivered)
    facts = _find_facts(page, delivered, reasonings)
    body = facts.end if facts else delivered

    ruling = find_ruling(page, body)
    reasoning = _find_reasoning(page, [found for found in reasonings if found.start >= body], body, ruling)
    ends = {"reasoning": reasoning, "ruling": ruling}
    stated = {}
    if ruling is not None:
        opinions = (start for start, _ in page.matches(_OPINION, ruling))
        opinion = next((start for start in opinions if text[start : start + 5].isupper()), None)
        ends["separate opinions"] = opinion
        stated = read_ruling(text[ruling:opinion])
    decided = reasoning is not None or ruling is not None
    if facts and not decided:
        ends["Court's questions"] = _first(page.headings(_QUESTIONS, body))
    end = min((start for start in ends.values() if start is not None), default=len(text))

    # Only the Court's own front matter goes. What a lawyer writes above a heading "The facts" is kept.
    removed = []
    openings = page.headings(_OPENING, delivered, facts.start if facts else delivered + 100) if body else []
    titled = facts is not None and (openings or page.has(_TITLE, 0, facts.start))
    if delivered or (titled and facts and facts.capitals and end < len(text)):
        if facts is None:
            body = openings[0].end if openings else body
        elif openings:
            removed.append(Removed(openings[0].start, body, "procedure"))
        removed.insert(0, Removed(0, removed[0].start if removed else body, "front matter"))
    if decided and (facts or delivered):
        for reason, pattern in _AFTER_THE_FACTS.items():
            ends[reason] = _first(
                [found for found in page.headings(pattern, body, end) if found.capitals][-1:]
            )

    starts = sorted((start, reason) for reason, start in ends.items() if start is not None)
    removed += [
        Removed(start, stop, reason) for (start, reason), (stop, _) in pairwise([*starts, (len(text), "")])
    ]
    return Sections(tuple(span for span in removed if span.start < span.end), stated)


def _first(headings: list[Heading]) -> int | None:
    return headings[0].start if headings else None


def _find_delivery(page: Page) -> int:
    """Where the formula that closes the Court's front matter ends, or 0."""
    for start, end in page.matches(_DELIVERY)[:1]:
        if page.has(_BENCH, 0, start) and not page.quoted(start):
            return end
    return 0


def _find_facts(page: Page, start: int, reasonings: list[Heading]) -> Heading | None:
    """The first heading of the facts that is no entry in a table of contents."""
    headings = page.headings(_FACTS, start)
    for reasoning in reasonings[:2]:
        before = [found for found in headings if found.start < reasoning.start]
        after = headings[len(before) :]
        if before and after and _is_list(page, before[0].end, reasoning.start):
            headings = after
        elif reasoning.capitals:
            headings = before
    return next((found for found in headings if found.capitals), headings[0] if headings else None)


def _is_list(page: Page, start: int, end: int) -> bool:
    return len(page.matches((_SENTENCE_END,), start, end)) * _CHARACTERS_A_SENTENCE < end - start


def _find_reasoning(page: Page, headings: list[Heading], body: int, ruling: int | None) -> int | None:
    """A domestic judgment in the facts can have the same heading, but goes on to other matters."""
    headings = [found for found in headings if ruling is None or found.start < ruling]
    capitals = [found for found in headings if found.capitals]
    for found, following in pairwise(
        [*(capitals or headings), Heading(len(page.text), len(page.text), False)]
    ):
        if page.has(_CONVENTION_TALK, found.end, min(found.end + 500, following.start)):
            return found.start
    if capitals:
        return capitals[-1].start
    if ruling is None:
        return None
    complaints = (start for start, _ in page.matches(_FIRST_COMPLAINT, body, ruling))
    return next(
        (start for start in complaints if page.text[start : start + 7].isupper()), _first(headings[-1:])
    )
