"""How far a figure could be owed to the choice of cases. The draws are seeded, so a report repeats."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

import numpy as np

from decidendi.runtime.arrays import Floats

Name = TypeVar("Name")
Interval = tuple[float, float]
Figures = Callable[[Floats], Mapping[Name, Floats]]
"""From weights, `[resamples, cases]`, to each figure's value in each resample."""

RESAMPLES = 1000
FEWEST_CASES = 10
"""Resamples of fewer are so alike that their interval would promise too much."""
_CELLS_AT_ONCE = 250_000


def bootstrap(figures: Figures[Name], cases: int) -> dict[Name, Interval]:
    """The middle 95% of each figure over resamples of the cases, where it is defined in most."""
    if cases < FEWEST_CASES:
        return {}
    random = np.random.default_rng(0)

    def draw(count: int) -> Floats:
        drawn = random.integers(cases, size=(count, cases)) + cases * np.arange(count)[:, None]
        return np.bincount(drawn.ravel(), minlength=count * cases).reshape(count, cases).astype(np.float64)

    intervals = {}
    for name, values in _gather(figures, map(draw, _blocks(cases))).items():
        if len(values) > RESAMPLES / 2:
            low, high = np.percentile(values, [2.5, 97.5]).tolist()
            intervals[name] = low, high
    return intervals


def mean_interval(values: Floats) -> Interval | None:
    return bootstrap(lambda weights: {"mean": weights @ values / len(values)}, len(values)).get("mean")


def permutation_test(differences: Figures[Name], cases: int) -> dict[Name, float]:
    """Two-sided p-values. A weight is 1 where two models keep their own answers, and 0 where they swap."""
    random = np.random.default_rng(0)
    swaps = (random.integers(2, size=(count, cases)).astype(np.float64) for count in _blocks(cases))
    seen = differences(np.ones((1, cases)))
    return {
        name: float((1 + (abs(values) >= abs(seen[name]) - 1e-12).sum()) / (1 + len(values)))
        for name, values in _gather(differences, swaps).items()
        if np.isfinite(seen[name]).all()
    }


def _blocks(cases: int) -> Iterator[int]:
    size = max(1, _CELLS_AT_ONCE // cases)
    return (min(size, RESAMPLES - start) for start in range(0, RESAMPLES, size))


def _gather(figures: Figures[Name], blocks: Iterator[Floats]) -> dict[Name, Floats]:
    found = [figures(weights) for weights in blocks]
    joined = {name: np.concatenate([block[name] for block in found]) for name in found[0]}
    return {name: values[np.isfinite(values)] for name, values in joined.items()}
