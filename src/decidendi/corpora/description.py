"""What a corpus holds, split by split."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from decidendi.corpora.corpus import Case, Corpus, Track
from decidendi.corpora.labels import each_label
from decidendi.corpora.years import case_years, is_dated
from decidendi.documents.words import count_words

LEAST_GAP = 0.1
"""Two splits differ in time if, by some year, their shares of cases lie this far apart, and not by chance."""

_ORDER = ("train", "dev", "test")
_QUANTILES = {"least": 0, "median": 50, "p90": 90, "most": 100}


@dataclass(frozen=True)
class Balance:
    """One target's labels in one split."""

    labelled: int
    counts: Mapping[str, int]
    empty: int
    """The cases that are known to have none of a multi-label target's labels."""


@dataclass(frozen=True)
class SplitDescription:
    words: Sequence[int] = field(repr=False)
    """Of each case."""
    years: Sequence[int] = field(repr=False)
    """Of each case that has one."""
    targets: Mapping[str, Balance]

    @property
    def lengths(self) -> dict[str, int]:
        quantiles = np.percentile(self.words, list(_QUANTILES.values()))
        lengths = {"mean": np.mean(self.words), **dict(zip(_QUANTILES, quantiles, strict=True))}
        return {name: round(float(length)) for name, length in lengths.items()}

    def to_record(self) -> dict[str, Any]:
        return {
            "cases": len(self.words),
            "words": self.lengths,
            "targets": {name: asdict(balance) for name, balance in self.targets.items()},
            "years": {str(year): count for year, count in sorted(Counter(self.years).items())},
            "without_year": len(self.words) - len(self.years),
        }


@dataclass(frozen=True)
class Shift:
    """A split whose years are not spread as the first split's are."""

    split: str
    against: str
    gap: float
    """The Kolmogorov-Smirnov statistic: 1 where the two have no year in common."""


@dataclass(frozen=True)
class Description:
    corpus: str
    splits: Mapping[str, SplitDescription]
    dated: bool
    """Whether the years are the corpus's own, and not read from each case's opening."""
    shifts: Sequence[Shift]

    def labels(self) -> dict[str, list[str]]:
        """Each target's labels, commonest first."""
        totals: dict[str, Counter[str]] = defaultdict(Counter)
        for split in self.splits.values():
            for name, balance in split.targets.items():
                totals[name].update(balance.counts)
        return {name: [label for label, _ in counts.most_common()] for name, counts in totals.items()}

    def to_record(self) -> dict[str, Any]:
        return {
            "corpus": self.corpus,
            "years_from": "corpus" if self.dated else "opening",
            "splits": {name: split.to_record() for name, split in self.splits.items()},
            "differ_in_time": [asdict(shift) for shift in self.shifts],
        }


def describe_corpus(corpus: Corpus, track: Track = iter) -> Description:
    words, years = defaultdict(list), defaultdict(list)
    for case, year in zip(track(corpus.cases), case_years(corpus.cases), strict=True):
        words[case.split].append(count_words(case.read_text()))
        if year is not None:
            years[case.split].append(year)
    names = [name for name in dict.fromkeys([*_ORDER, *sorted(words)]) if name in words]
    splits = {
        name: SplitDescription(words[name], years[name], _balances(corpus.split(name))) for name in names
    }
    return Description(
        corpus.name,
        splits,
        is_dated(corpus.cases),
        _shifts({name: years[name] for name in names if years[name]}),
    )


def _balances(cases: Sequence[Case]) -> dict[str, Balance]:
    rows = defaultdict(list)
    for case in cases:
        for name, label in case.labels.items():
            rows[name].append(each_label(label))
    return {
        name: Balance(len(found), dict(Counter(label for row in found for label in row)), found.count(()))
        for name, found in rows.items()
    }


def _shifts(years: Mapping[str, Sequence[int]]) -> list[Shift]:
    if len(years) < 2:
        return []
    from scipy.stats import ks_2samp

    first, *others = years
    # Cases of one year tie, which only makes the test slower to call a difference.
    tests = {name: ks_2samp(years[first], years[name], method="asymp") for name in others}
    return [
        Shift(name, first, round(float(test.statistic), 3))
        for name, test in tests.items()
        if test.statistic == 1 or (test.statistic >= LEAST_GAP and test.pvalue < 0.01)
    ]
