"""A corpus's description as terminal text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median_low

from rich.console import Console

from decidendi.corpora.description import Balance, Description
from decidendi.render.console import plain
from decidendi.render.grids import Grid, print_grids
from decidendi.render.wording import counted, percent

_LENGTHS = {"mean": "mean", "least": "least", "median": "median", "p90": "90th percentile", "most": "most"}
_MOST_LABELS = 40
_MOST_PERIODS = 16


def print_description(description: Description, console: Console) -> None:
    cases = sum(len(split.words) for split in description.splits.values())
    console.print(plain(f"{description.corpus}: {counted(cases, 'case')}", "bold"))
    print_grids([_sizes(description), *_balances(description), *_years(description)], console)
    console.print()
    for line in _on_time(description):
        console.print(plain(line))


def _sizes(description: Description) -> Grid:
    splits = description.splits.values()
    rows = [("cases", *(f"{len(split.words):,}" for split in splits))]
    for key, name in _LENGTHS.items():
        rows.append((f"words, {name}", *(f"{split.lengths[key]:,}" for split in splits)))
    return Grid(("size", *description.splits), rows)


def _balances(description: Description) -> Iterator[Grid]:
    for target, labels in description.labels().items():
        found = [split.targets.get(target, Balance(0, {}, 0)) for split in description.splits.values()]
        rows = [("cases labelled", *(f"{one.labelled:,}" for one in found))]
        for label in labels[:_MOST_LABELS]:
            rows.append((label, *(_share(one.counts.get(label, 0), one.labelled) for one in found)))
        if len(labels) > _MOST_LABELS:
            rows.append((f"({len(labels) - _MOST_LABELS:,} more in the JSON)",))
        if any(one.empty for one in found):
            rows.append(("(none)", *(_share(one.empty, one.labelled) for one in found)))
        yield Grid((target, *description.splits), rows)


def _share(count: int, whole: int) -> str:
    return f"{count:,} ({'100%' if count == whole else percent(count / whole)})" if count else "–"


def _years(description: Description) -> Iterator[Grid]:
    splits = description.splits.values()
    years = {year for split in splits for year in split.years}
    if not years:
        return
    step = next(n for n in (1, 5, 10, 50) if n == 50 or len({year // n for year in years}) <= _MOST_PERIODS)
    counts = [Counter(year // step * step for year in split.years) for split in splits]
    rows = []
    for start in sorted({year // step * step for year in years}):
        cells = (_share(count[start], count.total()) for count in counts)
        rows.append((str(start) if step == 1 else f"{start}–{start + step - 1}", *cells))
    if any(unknown := [len(split.words) - len(split.years) for split in splits]):
        rows.append(("unknown", *(f"{count:,}" for count in unknown)))
    yield Grid(("year", *description.splits), rows)


def _on_time(description: Description) -> Iterator[str]:
    years = {name: split.years for name, split in description.splits.items() if split.years}
    if not description.dated:
        yield (
            "Where the corpus gives no date, the year is the latest that the case's opening names. "
            "It was decided then or later."
            if years
            else "The corpus has no year or date column, and no case's opening names a year."
        )
    for shift in description.shifts:
        spans = (f"{name} {_span(years[name])}" for name in (shift.split, shift.against))
        yield f"The splits differ in time: {', but '.join(spans)}."
    if len(years) > 1 and not description.shifts:
        yield "No difference in time was found between the splits."


def _span(years: Sequence[int]) -> str:
    if min(years) == max(years):
        return f"is all of {years[0]}"
    return f"runs from {min(years)} to {max(years)} (median {median_low(years)})"
