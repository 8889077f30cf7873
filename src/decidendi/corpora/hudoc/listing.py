"""Every result of a search, though HUDOC serves only the first 10,000 of any one query."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from decidendi.corpora.hudoc.filters import STATES, Filters, against
from decidendi.corpora.hudoc.service import Service

CAP = 10_000
PAGE = 500
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class _Window:
    """A part of the search. It is halved by date and, once it is a single day, by State."""

    first: date
    last: date
    states: tuple[str, ...]
    """Those that it can still be divided by."""
    clauses: tuple[str, ...]

    @property
    def query(self) -> str:
        # It is not known whether a bound without a time covers its whole day, so a window runs on to the
        # next midnight. A single day cannot afford the overlap, and stops a second short.
        end = f"{self.last}T23:59:59.0Z" if self.first == self.last else f"{self.last + _DAY}T00:00:00.0Z"
        return " AND ".join([*self.clauses, f'(kpdate>="{self.first}T00:00:00.0Z" AND kpdate<="{end}")'])

    def halves(self) -> tuple["_Window", ...]:
        if self.first < self.last:
            middle = self.first + (self.last - self.first) // 2
            return replace(self, last=middle), replace(self, first=middle + _DAY)
        if len(self.states) < 2:
            return ()
        some, others = self.states[: len(self.states) // 2], self.states[len(self.states) // 2 :]
        # The second half is the complement, so that it holds any case of no State or an unknown one.
        return (
            replace(self, states=some, clauses=(*self.clauses, against(some))),
            replace(self, states=others, clauses=(*self.clauses, f"NOT ({against(some).strip('()')})")),
        )


class Listing:
    """Yields each document's fields once. Afterwards `gaps` says what HUDOC counted but did not list."""

    def __init__(self, service: Service, filters: Filters) -> None:
        self._service = service
        self._whole = _Window(filters.since, filters.until, filters.states or STATES, (*filters.clauses(),))
        self.gaps: list[str] = []

    def __iter__(self) -> Iterator[dict[str, str]]:
        seen: set[str] = set()
        for row in self._rows(self._whole):
            if row["itemid"] not in seen:
                seen.add(row["itemid"])
                yield row

    def _rows(self, window: _Window) -> Iterator[dict[str, str]]:
        page = self._service.page(window.query, 0, PAGE)
        if page.total > CAP and (halves := window.halves()):
            for half in halves:
                yield from self._rows(half)
            return
        start, listed = 0, set[str]()
        while True:
            yield from page.rows
            listed.update(row["itemid"] for row in page.rows)
            start += len(page.rows)
            if start >= min(page.total, CAP):
                break
            page = self._service.page(window.query, start, min(PAGE, CAP - start))
        if len(listed) < page.total:
            self.gaps.append(
                f"HUDOC counts {page.total:,} documents from {window.first} to {window.last}, "
                f"but listed only {len(listed):,} of them"
            )
