"""What the Court's ruling states: the outcome, and the articles that were violated."""

import re
from collections.abc import Iterator

from decidendi.courts.court import Label
from decidendi.courts.ecthr.articles import SUBSTANTIVE, sort_key

# These read the wording as `_plain` leaves it: in lower case, with "Article 1 of Protocol No. 1" as "p1-1".
_ASIDE = re.compile(r" ?\([^()]{0,60}\)| [a-f]\)")
_OF_PROTOCOL = re.compile(
    r"(\d{1,2}) (?:of|du) (?:the )?"
    r"(?:protocole? (?:no\.?|n ?[o°º])? ?(\d{1,2})|first protocol|protocole additionnel)"
)
_PARAGRAPH = r" ?(?:§ ?§?|paras?\.|par\.|paragraphs?) ?\d\b"
_MORE_PARAGRAPHS = r"(?:(?:,|,? and|,? et|,? or) (?:§ )?[1-5]\b(?! §| para?\.| (?:of|du) protocol)){0,5}"
_PARAGRAPHS = re.compile(rf"(articles \d\d? § \d\b)|{_PARAGRAPH}{_MORE_PARAGRAPHS}")
_LABEL = re.compile(r"\b(?:p\d\d?-)?\d\d?\b")
_CITED = re.compile(
    rf"articles? {_LABEL.pattern}(?:(?: (?:of|to|de|à) (?:the|la) convention)?"
    rf"(?:,|,? and|,? et|,? or|,? as well as) (?:of |de )?(?:l')?(?:articles? )?{_LABEL.pattern}){{0,12}}"
)
_READ_WITH_14 = re.compile(
    r"[^\d]{0,60}(?:conjunction with|together with|combinée?s? avec) (?:l')?article 14\b"
)

_ORDER = re.compile(
    r";|,? but\b|\b(?=(?:holds|declares|decides|dismisses|rejects|dit|déclare|décide|rejette)\b)"
)
_NOT_A_HOLDING = re.compile(r"\s*(?:declares|decides|dismisses|rejects|déclare|décide|rejette)|.*\bjoins?\b")
_BREACH = re.compile(
    r"\b(?:violations?|violates?|breach(?:es)?|méconnaissance|violerait|failed to comply"
    r"|(?P<passive>violated|breached|violée?s?))\b"
)
_NO_FINDING = re.compile(
    r"whether|necessary|no need|no separate|finding|alleg|complaint that|constat d|s'il y a|s'impose|pas lieu"
    r"|is to pay|doit verser|\b(?:the|above|this|these|such|la|cette)(?:-mentioned)? $"
)
_THERE_IS = re.compile(r".*\bthere (?=has|have|had|is|was|would)")
_DENIED = re.compile(r"\b(?:no|not|nor|neither|non|pas|ni|nulle|aucune)\b|\bn'")
_GOES_ON = re.compile(r"\b(?:admissible|recevables?|adjourn|ajourne)")
_ENDS = {
    "inadmissible": re.compile(
        r"inadmissible|irrecevable|(?:cannot|unable to) [a-z ]{1,25} the merits|ne peut connaître du fond"
    ),
    "struck out": re.compile(r"\bstrikes?\b|\bstruck\b|\brayer\b"),
}


def read_ruling(ruling: str) -> dict[str, Label]:
    """Empty where the ruling settles neither the merits nor the whole application."""
    text = _plain(ruling)
    findings = list(_findings(text))
    if findings:
        violated = {article for found, articles in findings if found for article in articles} & SUBSTANTIVE
        outcome = "violation" if any(found for found, _ in findings) else "no violation"
        return {"outcome": outcome, "violated": tuple(sorted(violated, key=sort_key))}
    ends = [] if _GOES_ON.search(text) else [end for end, wording in _ENDS.items() if wording.search(text)]
    return {"outcome": ends[0]} if ends else {}


def named_articles(text: str) -> frozenset[str]:
    """Every article that a ruling cites, whatever it says of it."""
    return frozenset(label for cited in _CITED.findall(_plain(text)) for label in _labels(cited))


def _plain(ruling: str) -> str:
    text = _ASIDE.sub("", " ".join(ruling.lower().replace("’", "'").split())).replace(" ,", ",")
    text = _PARAGRAPHS.sub(lambda match: (match[1] or "").partition(" §")[0], text)
    return _OF_PROTOCOL.sub(lambda match: f"p{match[2] or 1}-{match[1]}", text)


def _labels(cited: str) -> list[str]:
    return [label.upper() for label in _LABEL.findall(cited)]


def _findings(text: str) -> Iterator[tuple[bool, list[str]]]:
    """Each finding on the merits: whether it is of a violation, and under which articles."""
    latest: list[str] = []
    for order in _ORDER.split(text):
        position = 0
        for breach in () if _NOT_A_HOLDING.match(order) else _BREACH.finditer(order):
            lead = order[max(position, breach.start() - 400) : breach.start()]
            position = breach.end()
            if _NO_FINDING.search(lead):
                break
            # "A violation of that provision" means the one cited last.
            cited = None if breach["passive"] else _CITED.search(order, position, position + 300)
            if cited is None or cited.start() > position + 70:
                cited = _CITED.search(order, max(0, breach.start() - 400), breach.start())
            if cited:
                # HUDOC files a finding under Article 14 whichever way round the ruling names the pair.
                latest = ["14"] if _READ_WITH_14.match(order, cited.end()) else _labels(cited[0])
            verb = _THERE_IS.sub("", lead, count=1) if "there " in lead else lead[-45:]
            denied = _DENIED.search(verb) or order.startswith(" ni ", position)
            yield not denied, latest
