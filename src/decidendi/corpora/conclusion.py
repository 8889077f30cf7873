"""HUDOC's `conclusion` field: what the Court found, article by article."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

DecisionKind = Literal["admissible", "inadmissible", "struck out"]

_OF_PROTOCOL = re.compile(
    r"(\d{1,2})(?:-\d)? (?:of|du) (?:protocole?|prot\.?) ?(?:no\.?|n°)? ?(\d{1,2})", re.I
)
_CITATION = r"(?:P\d{1,2}-)?\d{1,2}(?:-\w)*(?!\w)"
_ARTICLE = re.compile(r"(?<![\w-])(P\d{1,2}-\d{1,2}|\d{1,2})(?:-\w)*(?!\w)", re.I)
_ARTICLE_WORD = r"(?:o?f |od? |de |du )?(?:the |former |l['’])?(?:art[a-z]{0,6} ?\.{0,2} ?)?"
_IN_CONJUNCTION = r"(?:read |taken )?(?:in conjunction with|together with|in the light of)"
_CITED = rf"{_CITATION}(?:(?: ?\+ ?| {_IN_CONJUNCTION} ){_ARTICLE_WORD}{_CITATION})*"
_FINDING = re.compile(
    r"(?P<no>non?[- ]|pas de )?(?:substantive |procedural )?violations? ?(?:of the \w{1,12} aspect )?"
    rf"{_ARTICLE_WORD}(?P<cited>{_CITED}(?:(?:,|,? and|,? or| et| nor) {_ARTICLE_WORD}{_CITED})*)",
    re.I,
)
_READ_TOGETHER = re.compile(_CITED, re.I)
_RUN_OF_PARAGRAPHS = re.compile(
    r"(?<![\w-])(?P<article>\d{1,2})-(?P<first>\d)(?:-[a-z])?"
    r"(?P<rest>(?:(?:,|,? and|,? or| et| nor) \d(?:-[a-z])?(?![\w+-])){1,4})"
)
# How many numbered paragraphs an article has, where that is more than two.
_PARAGRAPHS = {"4": 3, "5": 5, "6": 3}
_KINDS: dict[DecisionKind, re.Pattern[str]] = {
    # In this order: a case goes on if any part of it is admissible, and is struck out if none was refused.
    "admissible": re.compile(r"\b(?:admissi?ble|recevable)", re.I),
    "inadmissible": re.compile(r"\b(?:inadmissi?ble|irrecevable)", re.I),
    "struck out": re.compile(r"\b(?:struck (?:out|off)|radiation du r[oô]le)", re.I),
}


@dataclass(frozen=True)
class Conclusion:
    """Articles are written "6" and "P1-1". One can be violated on one complaint and not on another."""

    violated: frozenset[str]
    not_violated: frozenset[str]
    read_with: frozenset[str]
    """The 8 of "14+8": the finding is under Article 14 alone, though Article 8 is at issue too."""
    decision: DecisionKind | None
    """What became of the application, where there is no finding on the merits."""


def parse_conclusion(text: str) -> Conclusion:
    violated: set[str] = set()
    not_violated: set[str] = set()
    read_with: set[str] = set()
    items = [_OF_PROTOCOL.sub(r"P\2-\1", " ".join(item.split())) for item in _items(text)]
    spelt_out = (_RUN_OF_PARAGRAPHS.sub(_with_their_article, item) for item in items)
    for finding in filter(None, map(_FINDING.match, spelt_out)):
        for cited in _READ_TOGETHER.findall(finding["cited"]):
            first, *others = _articles(cited)
            (not_violated if finding["no"] else violated).add(first)
            read_with.update(other for other in others if other != first)
    decision = None if violated or not_violated else _decision(items)
    return Conclusion(frozenset(violated), frozenset(not_violated), frozenset(read_with), decision)


def cited_articles(citations: Iterable[str]) -> frozenset[str]:
    """The articles in citations as HUDOC's `article` field has them: "6-3-c", "P1-1-1", "14+8"."""
    return frozenset(article for citation in citations for article in _articles(citation))


def _with_their_article(run: re.Match[str]) -> str:
    """In "6-1 and 3" the 3 is a later paragraph of Article 6. In "6-1 and 8" it cannot be."""
    article = run["article"]
    later = range(int(run["first"]) + 1, _PARAGRAPHS.get(article, 2) + 1)
    rest = re.sub(r"\d", lambda n: f"{article}-{n[0]}" if int(n[0]) in later else n[0], run["rest"])
    return run[0].removesuffix(run["rest"]) + rest


def _articles(text: str) -> list[str]:
    return [article.upper() for article in _ARTICLE.findall(text)]


def _items(text: str) -> Iterator[str]:
    # A finding's parentheses hold semicolons, but what follows one there never opens with "Violation of", so
    # it is read as no finding. Not counting parentheses also keeps an unclosed one from hiding later items.
    return (item for item in text.split(";") if item.strip())


def _decision(items: list[str]) -> DecisionKind | None:
    return next((kind for kind, wording in _KINDS.items() if any(map(wording.search, items))), None)
