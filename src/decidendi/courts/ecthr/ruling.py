"""Where the operative part begins, and what it states."""

import re

from decidendi.courts.court import Label
from decidendi.courts.ecthr.articles import SUBSTANTIVE, sort_key
from decidendi.courts.ecthr.headings import Page, phrase

_FORMULAS = (
    r"for these reasons\s*+,?\s*+the (?:court|commission)",
    r"par ces motifs\s*+,?\s*+la (?:cour|commission)",
)
_VERB = (
    r"(?:holds?|declares?|decides?|dismisses|rejects|joins|strikes|finds|upholds|allows|takes note"
    r"|dit|d[eé]clare|d[eé]cide|rejette|joint|raye|ajourne|prend acte)\b"
)
_CONVENTION_TALK = (
    r"convention|(?:violation|breach) (?:of|de l')\s*+art|(?:list|rôle)\b"
    r"|(?:application|complaint|requ[eê]te|grief)[^;]{0,200}(?:admissible|recevable)"
    r"|admissible[^;]{0,200}(?:application|complaint)"
)
_CLOSING = r"(?:done in|fait en) (?:english|french|français|anglais)"
_NUMBERED = re.compile(r"(?<!\S)([0-9]{1,4}) ?\.\s++(?=[A-ZÀ-Ý])")
_REACH = 4000

_FINDING = phrase(
    r"(?P<none>\b(?:no|not|pas|aucune|nulle)(?: (?:been|be|eu|y|avoir|a|an|any|in|de|give|rise|to|amount"
    r"|constitute|disclose|entail|such|substantive|procedural|separate))* (?:violat|breach|infring|méconna))"
    r"|\b(?:been|be|was|is|were|eu|aurait|constitute[sd]?|constitu[eé](?:rait)?|disclose[sd]?"
    r"|rise to|amount(?:s|ed)? to|entail(?:s|ed)?|emporterait|would|has|have|and)"
    r"(?: (?:a|an|and|also|in|une|substantive|procedural|continuing|further|separate))*"
    r" (?:violat|breach|infring|méconna)"
)
_NO_FINDING = phrase(r"no need|not necessary|unnecessary|whether|n'y a pas lieu|pas nécessaire|s'impose pas")
_CLAUSE = re.compile(rf";|\b(?={_VERB})")
_ASIDE = re.compile(r"\([^()]{0,80}\)")
_SUBDIVISION = re.compile(
    r"(?:§\s?§|paras\.|paragraphs|paragraphes) ?\d(?: ?(?:,|and|et) ?\d\b(?! ?§))*"
    r"|(?:§|para?\.|paragraphe?) ?\d"
    r"(?: ?(?:,|and|et) ?[1-5]\b(?! ?§| of protocol| du protocole))*"
)
_ARTICLES = re.compile(
    r"(?:(?:of|de|des|du) )?(?:l ?['’] ?)?(?:articles?|art\.) ?(?P<numbers>\d+(?: ?(?:,|and|et|, and) ?\d+)*)"
    r"(?: (?:of|du) (?:the )?(?:protocole? (?:n ?[o°º]?\.? ?)?(?P<protocol>\d+)"
    r"|(?P<first>first protocol|protocole add)))?"
)
_AND = re.compile(r"(?: (?:of|to|de|à) (?:the|la) convention)? ?(?:,|and|et|, and|or) ")
_WITH_ARTICLE_14 = re.compile(
    r"(?: (?:of|to|de|à) (?:the|la) convention)?,? (?:(?:taken|read) )?"
    r"(?:in conjunction with|together with|combiné \w+) (?:l ?['’] ?)?article 14\b"
)


def find_ruling(page: Page, start: int) -> int | None:
    """The offset of "For these reasons, the Court", where that is this Court ruling on this case."""
    found = page.matches(_FORMULAS, start)
    ruling, previous = None, start
    for offset, end in found:
        # The reasoning can use the same words before the ruling, and a separate opinion after it.
        if ruling is not None and page.has(_CLOSING, previous, offset):
            break
        previous = offset
        if _is_ruling(page, offset, end):
            ruling = offset
            if page.text[offset:end].isupper() and page.has(_CLOSING, end, end + _REACH):
                break
    return ruling


def _is_ruling(page: Page, start: int, end: int) -> bool:
    capitals = page.text[start:end].isupper()
    if not capitals and not (
        page.has(rf"\b{_VERB}", end, end + 100) and page.has(_CONVENTION_TALK, end, end + 600)
    ):
        return False
    return not page.quoted(start) and not _case_goes_on(page, start, end)


def _case_goes_on(page: Page, start: int, end: int) -> bool:
    """Whether the numbered paragraphs resume, as they do after another court's ruling."""
    earlier = _NUMBERED.findall(page.text, max(start - _REACH, 0), start)[-3:]
    following = {int(number) + 1 for number in earlier}
    closings = page.matches((_CLOSING,), end, end + _REACH)
    return any(
        int(match[1]) in following and not page.has(rf"\b{_VERB}", match.end(), match.end() + 40)
        for match in _NUMBERED.finditer(page.text, end, closings[0][0] if closings else end + _REACH)
    )


def read_ruling(ruling: str) -> dict[str, Label]:
    """The `outcome` that an operative part states and, if it rules on the merits, the articles `violated`."""
    text = _holdings(ruling)
    violated: set[str] = set()
    findings = set()
    for clause in _CLAUSE.split(text):
        matches = list(_FINDING.finditer(clause))
        declined = _NO_FINDING.search(clause)
        for match in matches:
            if (declined and declined.start() < match.start()) or clause.startswith(("declare", "déclare")):
                break
            findings.add(not match["none"])
            if not match["none"]:
                violated |= _articles(clause[match.end() : match.end() + 600]) or _articles(clause[:600])
    if findings:
        return {
            "outcome": "violation" if True in findings else "no violation",
            "violated": tuple(sorted(violated & SUBSTANTIVE, key=sort_key)),
        }
    if re.search(r"\b(?:admissible|recevables?|adjourn|ajourne)", text):
        return {}
    if re.search(r"inadmissible|irrecevable", text):
        return {"outcome": "inadmissible"}
    return {"outcome": "struck out"} if re.search(r"\b(?:strikes?|rayer?)\b", text) else {}


def named_articles(ruling: str) -> set[str]:
    """Every article that an operative part names, whatever it holds of it."""
    text = _holdings(ruling)
    starts = (match.start() for match in _ARTICLES.finditer(text))
    return {article for start in starts for article in _articles(text[start : start + 200])}


def _holdings(ruling: str) -> str:
    return " ".join(_ASIDE.sub(" ", phrase(_CLOSING).split(ruling.lower(), 1)[0]).split())


def _articles(finding: str) -> set[str]:
    """The first list of articles. One that is only read in conjunction with them is not itself violated."""
    text = " ".join(_SUBDIVISION.sub("", finding).split())
    articles = set()
    match = _ARTICLES.search(text)
    while match:
        protocol = "1" if match["first"] else match["protocol"]
        numbers = re.findall(r"\d+", match["numbers"])
        for number in numbers:
            # "Articles 6 and 1 of Protocol No. 1" names one article of each instrument.
            label = f"P{protocol}-{number}"
            articles.add(label if protocol and (label in SUBSTANTIVE or number == numbers[-1]) else number)
        # Article 14 has no existence of its own: HUDOC files "8 in conjunction with 14" under 14.
        if _WITH_ARTICLE_14.match(text, match.end()):
            return {"14"}
        link = _AND.match(text, match.end())
        match = _ARTICLES.match(text, link.end()) if link else None
    return articles
