"""Which documents to fetch. Every value is checked against a closed list, so none can alter a query."""

import calendar
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches

from decidendi.corpora.conclusion import cited_articles
from decidendi.corpora.hudoc.record import Record
from decidendi.courts.ecthr.articles import SUBSTANTIVE, sort_key
from decidendi.courts.ecthr.respondents import RESPONDENTS
from decidendi.errors import DecidendiError

# Every State that is or was a party, by ISO 3166 code.
STATES = tuple(sorted({*RESPONDENTS, "CSK", "SCG"}))
ARTICLES = tuple(sorted(SUBSTANTIVE | set(map(str, range(1, 60))), key=sort_key))
TYPES = {"judgments": "JUD", "decisions": "DEC"}
LANGUAGES = {"ENG": "HE", "FRE": "HF"}
_SPELLINGS = {
    "judgment": "judgments",
    "judgement": "judgments",
    "judgements": "judgments",
    "decision": "decisions",
    "en": "ENG",
    "english": "ENG",
    "fr": "FRE",
    "french": "FRE",
}
_NAMES = ("since", "until", "articles", "states", "types", "languages")
_FIRST_DAY = date(1950, 1, 1)
_PERIOD = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")


@dataclass(frozen=True)
class Filters:
    """A document must pass every filter, and passes one if it has any of its values."""

    since: date
    until: date
    articles: tuple[str, ...]
    states: tuple[str, ...]
    types: tuple[str, ...]
    languages: tuple[str, ...]

    @classmethod
    def of(cls, given: Mapping[str, object]) -> "Filters":
        for name in given:
            if name not in _NAMES:
                raise DecidendiError(f"there is no filter {name!r}{_hint(name, _NAMES)}")
        since, until = given.get("since"), given.get("until")
        filters = cls(
            since=_period("since", since)[0] if since is not None else _FIRST_DAY,
            until=_period("until", until)[1] if until is not None else date.today(),
            articles=chosen("article", given.get("articles"), ARTICLES),
            states=chosen("state", given.get("states"), STATES),
            types=chosen("type", given.get("types"), TYPES) or ("judgments",),
            languages=chosen("language", given.get("languages"), LANGUAGES) or ("ENG",),
        )
        if filters.since > filters.until:
            raise DecidendiError(f"since ({filters.since}) is later than until ({filters.until})")
        return filters

    def clauses(self) -> list[str]:
        """All but the dates, which are cut into windows, and the articles, which have no known clause."""
        kinds = (
            f"doctype={LANGUAGES[language]}{TYPES[kind]}"
            for language in self.languages
            for kind in self.types
        )
        return [
            "contentsitename:ECHR",
            any_of(kinds),
            any_of(f'languageisocode="{language}"' for language in self.languages),
            *([against(self.states)] if self.states else []),
        ]

    def passes(self, record: Record) -> bool:
        """What the query cannot decide: its windows overlap by a day, and it names no article."""
        in_time = record.date is None or self.since <= record.date <= self.until
        return in_time and (not self.articles or bool(cited_articles([record.articles]) & set(self.articles)))


def against(states: Iterable[str]) -> str:
    return any_of(f"respondent:{state}" for state in states)


def any_of(clauses: Iterable[str]) -> str:
    first, *others = clauses
    return f"({' OR '.join([first, *others])})" if others else first


def chosen(name: str, given: object, known: Collection[str]) -> tuple[str, ...]:
    """The known values that `given` names: one, a list, or several with commas, in any letter case."""
    items = () if given is None else given if isinstance(given, list | tuple | set | frozenset) else [given]
    spellings = {value.casefold(): value for value in known}
    spellings |= {spelling: value for spelling, value in _SPELLINGS.items() if value in known}
    values = []
    for value in (part.strip() for item in items for part in re.split("[,;]", str(item))):
        if value.casefold() not in spellings:
            raise DecidendiError(f"there is no {name} {value!r}{_hint(value, known)}")
        values.append(spellings[value.casefold()])
    return tuple(dict.fromkeys(values))


def _hint(word: str, known: Collection[str]) -> str:
    spellings = {value.casefold(): value for value in known}
    close = [spellings[match] for match in get_close_matches(word.casefold(), spellings, cutoff=0.65)]
    return f"; did you mean {' or '.join(close)}?" if close else f"; give one of {', '.join(known)}"


def _period(name: str, value: object) -> tuple[date, date]:
    """The first and last day of a year, a month or a day."""
    match = _PERIOD.fullmatch(str(value).strip())
    try:
        if match and 1900 <= (year := int(match[1])) < 3000:
            first = date(year, int(match[2] or 1), int(match[3] or 1))
            month = int(match[2] or 12)
            return first, date(year, month, int(match[3] or calendar.monthrange(year, month)[1]))
    except ValueError:
        pass
    raise DecidendiError(f"{name}: {str(value)!r} is not a date such as 2020, 2020-03 or 2020-03-31")
