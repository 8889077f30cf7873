"""Narrowing a search by article, state or year."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from decidendi.courts.ecthr.articles import sort_key
from decidendi.errors import DecidendiError
from decidendi.explain.similar.decided import Decided
from decidendi.explain.similar.names import Names
from decidendi.runtime.arrays import Bools

Years = int | str | range | tuple[int | None, int | None]
"""A year, a `range`, text such as "2005-2010", or the first and last years with None for an open end."""

_YEARS = re.compile(r"([0-9]{4})?(?:([-–:])([0-9]{4})?)?")
_MOST_NAMED = 50


@dataclass(frozen=True)
class FilterValues:
    """All that the index's cases have, each in order."""

    articles: tuple[str, ...]
    states: tuple[str, ...]
    years: tuple[int, ...]
    outcomes: tuple[str, ...]


class Filters:
    def __init__(self, cases: Sequence[Decided], names: Names) -> None:
        self._names = names
        self._articles = _rows_by_value(case.at_issue for case in cases)
        self._states = _rows_by_value(case.states for case in cases)
        self._years = np.array([np.nan if case.year is None else case.year for case in cases])
        self.values = FilterValues(
            articles=tuple(sorted(self._articles, key=sort_key)),
            states=tuple(sorted(self._states, key=names.state)),
            years=tuple(sorted({case.year for case in cases if case.year is not None})),
            # Backwards, which puts "violation" before "no violation", "won" before "lost" and 1 before 0.
            outcomes=tuple(sorted({case.outcome for case in cases if case.outcome}, reverse=True)),
        )

    def allowed(self, article: str | None, state: str | None, year: Years | None) -> Bools:
        allowed = np.ones(len(self._years), dtype=bool)
        if article:
            articles = {label: (self._names.article(label),) for label in self.values.articles}
            allowed &= self._having("article", article, self._articles, articles)
        if state:
            states = {code: self._names.all_of_state(code) for code in self.values.states}
            allowed &= self._having("state", state, self._states, states)
        if year is not None and year != "":
            first, last = parse_years(year)
            if not self.values.years:
                raise DecidendiError("the index has no years: its corpus had no year or date column")
            allowed &= (self._years >= (first or 0)) & (self._years <= (np.inf if last is None else last))
        return allowed

    def _having(
        self, noun: str, wanted: str, rows: dict[str, list[int]], names: Mapping[str, Sequence[str]]
    ) -> Bools:
        """A value that no case has is refused, or a misspelling would read as "there is no such case"."""
        having = np.zeros(len(self._years), dtype=bool)
        values = list(names)
        for value in values:
            if wanted.strip().casefold() in map(str.casefold, (value, *names[value])):
                having[rows[value]] = True
        if not having.any():
            named = ", ".join([*values[:_MOST_NAMED], *["..."] * (len(values) > _MOST_NAMED)]) or "none"
            raise DecidendiError(f"the index has no {noun} {wanted[:40]!r}: it has {named}")
        return having


def parse_years(years: Years) -> tuple[int | None, int | None]:
    """The first and last year, both included."""
    if isinstance(years, int):
        return years, years
    if isinstance(years, str):
        found = _YEARS.fullmatch("".join(years.split()))
        if not found or not (found[1] or found[3]):
            raise DecidendiError(f"{years[:40]!r} is not a year or a range, such as 2010, 2005-2010 or 2005-")
        ends = found[1], found[3] if found[2] else found[1]
        first, last = (int(end) if end else None for end in ends)
    else:
        first, last = (years.start, years.stop - 1) if isinstance(years, range) else years
    if first is not None and last is not None and first > last:
        raise DecidendiError(f"the years run backwards: {first} is after {last}")
    return first, last


def _rows_by_value(values: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, several in enumerate(values):
        for value in several:
            rows[value].append(row)
    return dict(rows)
