"""The words in which the Court disposes of a case, and the outcome that they state.

The Court gives its own order in the present tense, "the appeal is dismissed", and reports the orders of the
courts below in the past. Every function takes a sentence with single spaces between its words.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from decidendi.courts.india.labels import ACCEPTED, REJECTED

COSTS = (
    r"\bno\s+(?:orders?\s+as\s+to\s+(?:the\s+)?)?costs\b(?=\s*[.,]|\s+(?:in|of)\s)"
    r"|\bbear\s+their\s+(?:own|respective)\s+(?:cost|expens)"
)

# Scanned reports break words where the printed line ended: "ap peal", "dis missed".
_CASE = r"\b(?:ap ?peals?|pe ?ti ?tions?|s\.?l\.?ps?|c\.a\.?|applications?)(?!\w)"
_DONE = r"al ?lowed|ac ?cepted|dis ?missed|re ?jected|dis ?posed"
_ASIDE = (
    r"(?:(?:accord ?ing ?ly|there ?fore|here ?by|thus|hence|also|consequently|however|both|all|only|so|partly"
    r"|partially|in part|in the (?:result|circumstances)|as (?:a result|such)|to th(?:is|at) extent)"
    r"[,. ]++){0,4}"
)
_MUST = rf"(?:must|shall|will|should|ought to|ha(?:s|ve) to|deserves? to)[, ]++{_ASIDE}"
_IS = rf"\b(?:is|are|stands?|{_MUST}(?:be|stand))[,. ]++{_ASIDE}(?:(?:liable |bound |fit )?to be {_ASIDE})?"
_WHICH = r"(?:the|this|these|both|all|his|their|civil|criminal|writ)\b"
_ORDERS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_IS}(?P<verb>{_DONE})\b(?! to (?!th(?:e|is|at) (?:limited |above |afore\w++ )?extent))",
        rf"\b(?:we|i)\b(?! (?:\w++ )?(?:direct|request|hope))(?:(?!proceed to).){{0,400}}?"
        rf"(?<!not )\b(?P<verb>allow|accept|dismiss|reject|dispose of)[, ]++{_ASIDE}"
        rf"(?:{_WHICH} (?:[\w'’]++ ){{0,3}}?)?(?P<case>{_CASE})",
        r"\b(?:we|i)\b[^.]{0,40}?(?<!not )\b(?P<verb>allow|dismiss) (?P<case>it|them|the same)\b(?! to )",
        rf"(?P<case>{_CASE})[, ]++{_ASIDE}(?:{_MUST})?(?P<verb>fail|succeed)s?\b(?! to )",
    )
)
_REPORTED = re.compile(
    r"(?P<case>Appeals?|Petitions?|Applications?|C\. ?A\.)"
    r"(?: Nos?\.)?(?: [0-9][0-9 /&,-]{0,20}(?:of [0-9]{4})?)?"
    rf" (?:part(?:ial)?ly )?(?P<verb>(?i:{_DONE}))\b(?! (?:by|to|on|the)\b)"
)
_CASES = re.compile(_CASE, re.IGNORECASE)
_PRONOUN = re.compile(r"\b(?:it|they|the same)\b[^.]{0,30}\Z", re.IGNORECASE)
_OTHER_SUBJECT = re.compile(
    r"\b(?:contentions?|arguments?|submissions?|pleas?|objections?|grounds?|points?|suits?|claims?|evidence"
    rf"|complaints?|prayers?)[, ]++(?:(?:in|of) th(?:e|is) \w++ )?{_ASIDE}\Z",
    re.IGNORECASE,
)
# A condition, or what someone else says.
_NOT_AN_ORDER = re.compile(
    r"\b(?:(?:if|when|whether|unless|where|once|until|till|whenever|in case|(?-i:may)|can|could)\b"
    r"(?:(?! and )[^,;]){0,120}"
    r"|(?:submit(?:s|ted)?|conten(?:ds?|ded|tion)|argu(?:es?|ed|ment)|urge[sd]?|pray(?:s|ed)?|provides?|says?"
    r"|(?<!have )(?<!having )(?<!is )(?:held|observed)|submission)\b[^;,]{0,40}?\bthat\b"
    r"(?:(?!\bwe\b)[^;]){0,200})\Z",
    re.IGNORECASE,
)
_FOR_ANOTHER_COURT = re.compile(
    r"(?: of)? (?:by (?!us\b|this\b|setting|holding|quashing)|within |expeditiously|afresh)", re.IGNORECASE
)
_INCIDENTAL = re.compile(
    r"\b(?:pending|miscellaneous|interlocutory|interim|contempt|cross)\b[^.]{0,25}\Z", re.I
)
_RELIEF = re.compile(
    rf"{_IS}(?:(?:quashed and )?set aside|quashed|restored|acquitted|made absolute|re(?:mitted|manded))"
    rf"|\bwe[, ]++(?:would[, ]++)?{_ASIDE}(?:set aside|quash|acquit|restore|remand|remit)\b"
    rf"|\bno (?:merits?|substance|force) in (?:any of )?{_WHICH} (?:\w++ ){{0,2}}?{_CASE}"
    rf"|{_CASE}[^.]{{0,30}}?(?:(?:devoid of|without|lacks?|ha(?:s|ve) no) (?:any )?merit)"
    r"|\bno (?:good |valid )?(?:reasons?|grounds?) (?:whatsoever )?(?:to interfere|for interfer)"
    r"|\b(?:warrants?|calls? for) no interference|\bno interference is called for"
    r"|\bhave no (?:hesitation in (?:setting aside|quashing)|option but to (?:set aside|quash))"
    rf"|\bwe[, ]++{_ASIDE}decline to (?:entertain|interfere)"
    rf"|\b(?:allowing|dismissing) (?:this|these) {_CASE}|{COSTS}",
    re.IGNORECASE,
)
_MAJORITY = re.compile(
    r"\b(?:of the majority|majority (?:opinion|judgment|view|decision)|by (?:the )?court ?:)", re.I
)


@dataclass(frozen=True)
class Order:
    """One statement of what becomes of a case."""

    case: str
    """ "appeal", "petition", "application", or "" where the sentence says only "it"."""
    outcome: str | None
    """None for "disposed of"."""
    reported: bool = False
    """It is the law reporter's closing line, "Appeal allowed.", and not the Court's own."""


def find_orders(sentence: str) -> Iterator[Order]:
    for match in _REPORTED.finditer(sentence):
        yield Order(_kind(match["case"]), _outcome(match["verb"]), reported=True)
    for match in (match for pattern in _ORDERS for match in pattern.finditer(sentence)):
        before = sentence[: match.start()][-250:]
        if _NOT_AN_ORDER.search(sentence[: match.start("verb")][-250:]) or _FOR_ANOTHER_COURT.match(
            sentence, match.end()
        ):
            continue
        if (case := match.groupdict().get("case")) is not None:
            yield Order(_kind(case), _outcome(match["verb"]))
        elif (kind := _subject(before, match["verb"])) is not None:
            yield Order(kind, _outcome(match["verb"]))


def gives_relief(sentence: str) -> bool:
    """Whether it says what goes with an order: "the judgment is set aside", "the appeal has no merit"."""
    match = _RELIEF.search(sentence)
    return match is not None and not _NOT_AN_ORDER.search(sentence[: match.start()][-250:])


def read_outcome(sentences: Sequence[str]) -> str | None:
    """`accepted` if any appeal is allowed, `rejected` if all are dismissed, and None where it is unclear."""
    # A dissent proposes an order too, and the Court then states the majority's.
    majority = max((place for place, one in enumerate(sentences) if _MAJORITY.search(one)), default=0)
    orders = [order for one in sentences[majority:] for order in find_orders(one)]
    orders = orders or [order for one in sentences for order in find_orders(one)]
    if any(order.reported and order.outcome for order in orders):
        orders = [order for order in orders if order.reported]
    # In an appeal, a petition is the one that began the case below, and an application is incidental.
    for kinds in (("appeal", ""), ("petition", "")):
        if any(order.case == kinds[0] for order in orders):
            outcomes = {order.outcome for order in orders if order.case in kinds}
            break
    else:
        outcomes = {order.outcome for order in orders if order.reported or not order.case}
    return next((outcome for outcome in (ACCEPTED, REJECTED) if outcome in outcomes), None)


def _subject(before: str, verb: str) -> str | None:
    """The kind of case that a passive verb is said of, or None if it is said of something else."""
    if _OTHER_SUBJECT.search(before):
        return None
    # Arguments and evidence are accepted and rejected far more often than appeals are.
    of_anything = verb[0] in "rR" or verb[:2].lower() == "ac"
    cases = [case for case in _CASES.finditer(before) if not of_anything or len(before) - case.end() < 30]
    if cases:
        return "application" if _INCIDENTAL.search(before, 0, cases[-1].start()) else _kind(cases[-1][0])
    return "" if not of_anything and len(before) < 60 and _PRONOUN.search(before) else None


def _kind(case: str) -> str:
    word = case.lower().replace(" ", "")
    starts = {
        "appe": "appeal",
        "c.": "appeal",
        "appl": "application",
        "pe": "petition",
        "sl": "petition",
        "s.": "petition",
    }
    return next((kind for start, kind in starts.items() if word.startswith(start)), "")


def _outcome(verb: str) -> str | None:
    word = verb.lower().replace(" ", "")
    if word.startswith("dispos"):
        return None
    return ACCEPTED if word.startswith(("allow", "accept", "succeed")) else REJECTED
