"""What a document's own heading says of it, for want of HUDOC's metadata."""

import re
from dataclasses import replace
from datetime import date

from decidendi.corpora.hudoc.record import Record

_HEADING_CHARACTERS = 20_000
_MONTHS = {
    name: number
    for names in (
        "january february march april may june july august september october november december",
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    )
    for number, name in enumerate(names.split(), start=1)
}
_DATE = re.compile(rf"\b([0-9]{{1,2}})(?: ?er)? ({'|'.join(_MONTHS)}) ((?:19|20)[0-9]{{2}})\b")
_APPLICATION = re.compile(r"(?<![0-9/])[0-9]{1,5}/[0-9]{2}(?![0-9/])")
_COMMON_WORDS = {"ENG": (" the ", " of ", " and "), "FRE": (" les ", " et ", " des ", " du ", " une ")}
_LEAST_COMMON_SHARE = 0.02


def complete(record: Record, text: str, heading_end: int) -> Record:
    """Fills in the language, and the date and application number by which language versions are paired."""
    heading = _plain(text[: min(heading_end, _HEADING_CHARACTERS)])
    application = _APPLICATION.search(heading)
    return replace(
        record,
        language=record.language or language_of(text[heading_end:]),
        application=record.application or (application[0] if application else ""),
        date=record.date or _first_date(heading),
    )


def language_of(text: str) -> str:
    """ENG or FRE, or "" where the commonest words of both are scarce."""
    opening = _plain(text[:_HEADING_CHARACTERS])
    counts = {language: sum(map(opening.count, words)) for language, words in _COMMON_WORDS.items()}
    likeliest = max(counts, key=counts.__getitem__)
    return likeliest if counts[likeliest] > _LEAST_COMMON_SHARE * opening.count(" ") else ""


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("&#xa0;", " ").split())


def _first_date(heading: str) -> date | None:
    found = _DATE.search(heading)
    try:
        return date(int(found[3]), _MONTHS[found[2]], int(found[1])) if found else None
    except ValueError:
        return None
