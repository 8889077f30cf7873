"""The headings and formulas that divide the Court's documents, in English and French."""

import re
from dataclasses import dataclass

_TITLES = {
    "procedure": "PROCÉDURE|INTRODUCTION",
    "facts": "AS TO THE FACTS|THE FACTS|FACTS|STATEMENT OF FACTS|SUBJECT MATTER OF THE CASE"
    "|EN FAIT|LES FAITS|FAITS|EXPOSÉ DES FAITS|OBJET DE L'AFFAIRE",
    "facts and procedure": "FACTS AND PROCÉDURE|THE FACTS AND PROCÉDURE|PROCÉDURE AND FACTS"
    "|FAITS ET PROCÉDURE|PROCÉDURE ET FAITS",
    "circumstances": "THE CIRCUMSTANCES OF THE CASE|CIRCUMSTANCES OF THE CASE|LES CIRCONSTANCES DE L'ESPÈCE",
    "domestic law": "RELEVANT DOMESTIC|RELEVANT LEGAL|RELEVANT LAW|DROIT INTERNE|LE DROIT INTERNE",
    "complaints": "COMPLAINTS|COMPLAINT|GRIEFS|GRIEF",
    "Commission's opinion": "PROCEEDINGS BEFORE THE COMMISSION|PROCÉDURE BEFORE THE COMMISSION"
    "|PROCÉDURE DEVANT LA COMMISSION",
    "final submissions": "FINAL SUBMISSIONS|THE GOVERNMENT'S FINAL SUBMISSIONS|CONCLUSIONS PRÉSENTÉES",
    "Court's questions": "QUESTIONS TO THE PARTIES|QUESTION TO THE PARTIES|QUESTIONS AUX PARTIES",
    "reasoning": "AS TO THE LAW|THE LAW|THE COURT'S ASSESSMENT|EN DROIT|APPRÉCIATION DE LA COUR"
    "|L'APPRÉCIATION DE LA COUR|REASONS FOR THE DECISION",
    "first complaint": "ALLEGED VIOLATION OF ARTICLE|SUR LA VIOLATION ALLÉGUÉE",
}
_ACCENTS = str.maketrans("ÉÈ", "EE")
_SPELLINGS = {" ": r"[\s-]{1,9}", "'": "['’]", "É": "[EÉeé]", "È": "[EÈeè]"}


def _key(title: str) -> str:
    return "".join(filter(str.isalpha, title.upper().translate(_ACCENTS)))


def _spelt(title: str) -> str:
    # HUDOC's markup leaves spaces inside words, and its styles hide stray lower case: "PROC é DURE".
    rest = (_SPELLINGS.get(letter, f"[{letter}{letter.lower()}]") for letter in title[1:])
    return " ?".join([title[0], *rest])


_KINDS = {title: kind for kind, titles in _TITLES.items() for title in titles.split("|")}
_KIND_OF_KEY = {_key(title): kind for title, kind in _KINDS.items()}
# With no group and a capital at the head of each branch, the search skips all lower case.
_TITLE = re.compile(f"(?:{'|'.join(map(_spelt, sorted(_KINDS, key=len, reverse=True)))})(?![^\\W\\d])")

_LINK = r"(?:OF|ON|IN|TO|BY|FOR|AND|UNDER|WITH|GOVERNING|RELATING|CONCERNING|APPLICABLE|DE|DES|DU|ET|INTERNE)"
_AFTER_LINK = re.compile(rf"\b{_LINK}\s+\Z")
_AFTER_CAPITALS = re.compile(r"[A-ZÉ]['’]?[A-ZÉ][^\S\r\n]+\Z")
_GOES_ON = re.compile(rf"[^\S\r\n]*(?:{_LINK}\b|[a-z]{{2}}|[,;”])")
_ENUMERATOR = re.compile(r"(?<!\S)(?:[IVX]{1,4}|[A-H])\.[^\S\r\n]+\Z")
_INSIDE_SENTENCE = re.compile(r"[^\W\d],?[^\S\r\n]+\Z")
_OPENS_SENTENCE = re.compile(r"[\s:]+[A-ZÉÀ0-9]")

_BENCH = re.compile(
    r"(?:Human\s+Rights|[Hh]omme)[^.]{0,400}?\b(?:sitting|composed|siégeant|constituée|statuant)\b"
)
_DELIVERY = re.compile(
    r"(?:delivers\s+the\s+following|decides\s+as\s+follows|rend\s+l\s?(?:['’]\s?arrêt|a\s+décision))[^:]{0,150}:",
    re.IGNORECASE,
)
_ORIGIN = re.compile(
    r"\s+(?:1\s?\.\s+)?(?:Th(?:e|is)\s+(?:present\s+)?(?:case|application)s?\s+(?:originated|was|were|concern)"
    r"|[AÀ]\s+l['’]origine|L['’]affaire|La\s+requête)"
)


@dataclass(frozen=True)
class Heading:
    kind: str
    start: int
    end: int
    certain: bool
    """In capitals, and no part of a longer title. Any other may be a subheading or open a sentence."""


def find_headings(text: str) -> list[Heading]:
    headings = []
    for match in _TITLE.finditer(text):
        start, end = match.span()
        title, before = match[0], text[max(0, start - 40) : start]
        kind = _KIND_OF_KEY[_key(title)]
        if before[-1:].isalpha() or _AFTER_LINK.search(before):
            continue
        enumerator = _ENUMERATOR.search(before)
        if 2 * sum(map(str.isupper, title)) > len(title):
            if title.isalpha() and _AFTER_CAPITALS.search(before):
                # "CRIMINAL PROCEDURE" and "OTHER COMPLAINTS", though also "JUDGMENT PROCEDURE" on one line.
                certain = False
            else:
                is_prefix = kind in ("domestic law", "final submissions", "first complaint")
                certain = is_prefix or not _GOES_ON.match(text, end)
        elif _OPENS_SENTENCE.match(text, end) and not _INSIDE_SENTENCE.search(before):
            certain = False
        else:
            continue
        if enumerator and kind not in ("reasoning", "complaints"):
            start -= len(enumerator[0])
        headings.append(Heading(kind, start, end, certain))
    return headings


def find_opening(text: str, headings: list[Heading]) -> int | None:
    """Where the front matter ends, and with it the keywords, the summary and any table of contents."""
    searched = 0
    for bench in _BENCH.finditer(text):
        if delivery := _DELIVERY.search(text, max(searched, bench.end()), bench.end() + 6000):
            return delivery.end()
        searched = bench.end() + 5800
    opens = (one for one in headings if "procedure" in one.kind and _ORIGIN.match(text, one.end))
    return next((one.start for one in opens), None)
