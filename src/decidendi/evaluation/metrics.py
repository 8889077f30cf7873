"""Figures from plain arrays of shape `[..., cases, labels]`.

Leading axes are carried through, so that many resamples of the cases are scored in one call.
A ratio with nothing to divide by is 0, as in scikit-learn. An AUC with only one class is NaN.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from decidendi.runtime.arrays import Bools, Floats, Ints

Kind = Literal["single", "multi"]
Average = Literal["macro", "micro", "weighted"]

AVERAGES: tuple[Average, ...] = ("macro", "micro", "weighted")
BINS = 10


@dataclass(frozen=True)
class Counts:
    """The confusion counts of each label against the rest, shaped `[..., labels]`."""

    hits: Ints
    false_alarms: Ints
    misses: Ints

    @classmethod
    def of(cls, gold: Bools, predicted: Bools) -> "Counts":
        hits = (gold & predicted).sum(-2)
        return cls(hits, predicted.sum(-2) - hits, gold.sum(-2) - hits)

    @property
    def support(self) -> Ints:
        return self.hits + self.misses

    def by_label(self) -> dict[str, Floats]:
        return {
            "precision": _ratio(self.hits, self.hits + self.false_alarms),
            "recall": _ratio(self.hits, self.support),
            "f1": _ratio(2 * self.hits, self.hits + self.false_alarms + self.support),
        }

    def averaged(self, average: Average) -> dict[str, Floats]:
        """Precision, recall and F1. `macro` passes over a label that is neither gold nor predicted."""
        if average == "micro":
            return Counts(self.hits.sum(-1), self.false_alarms.sum(-1), self.misses.sum(-1)).by_label()
        weights = self.support if average == "weighted" else self.support + self.false_alarms > 0
        return {
            name: _ratio((values * weights).sum(-1), weights.sum(-1))
            for name, values in self.by_label().items()
        }


@dataclass(frozen=True)
class Reliability:
    """Equal-width bins of probability, shaped `[..., BINS]`."""

    counts: Ints
    probability: Floats
    """The mean in each bin."""
    frequency: Floats
    """How often the label held in each bin."""

    @classmethod
    def of(cls, kind: Kind, gold: Bools, probabilities: Floats) -> "Reliability":
        """Bins the second of two single labels, the likeliest of more, or every label of a multi-label."""
        if kind == "single" and gold.shape[-1] == 2:
            gold, probabilities = gold[..., 1:], probabilities[..., 1:]
        elif kind == "single":
            likeliest = probabilities.argmax(-1, keepdims=True)
            gold = np.take_along_axis(gold, likeliest, -1)
            probabilities = np.take_along_axis(probabilities, likeliest, -1)
        places = np.searchsorted(np.linspace(0, 1, BINS + 1)[1:-1], probabilities)

        def total(values: ArrayLike) -> Floats:
            return np.stack([np.where(places == i, values, 0).sum((-2, -1)) for i in range(BINS)], -1)

        counts = total(1).astype(np.int64)
        return cls(counts, _ratio(total(probabilities), counts), _ratio(total(gold), counts))

    @property
    def error(self) -> Floats:
        """The expected calibration error."""
        gaps = np.abs(self.probability - self.frequency)
        return _ratio((gaps * self.counts).sum(-1), self.counts.sum(-1))


def accuracy(gold: Bools, predicted: Bools) -> Floats:
    """The share of cases with every label right."""
    return _ratio((gold == predicted).all(-1).sum(-1), gold.shape[-2])


def auc_by_label(gold: Bools, probabilities: Floats) -> Floats:
    """The area under each label's ROC curve, from the rank sum. A tie counts a half."""
    from scipy.stats import rankdata

    positives = gold.sum(-2)
    rank_sum = (rankdata(probabilities.astype(np.float64), axis=-2) * gold).sum(-2)
    pairs = positives * (gold.shape[-2] - positives)
    return _ratio(rank_sum - positives * (positives + 1) / 2, pairs, undefined=np.nan)


def auc(gold: Bools, probabilities: Floats) -> Floats:
    """The mean over the labels that have an AUC. For two single labels it is the usual binary AUC."""
    areas = auc_by_label(gold, probabilities)
    return _ratio(np.nansum(areas, -1), np.isfinite(areas).sum(-1), undefined=np.nan)


def confusion(gold: Bools, predicted: Bools) -> Ints:
    """For single labels: the cases of each gold label (row) that got each prediction (column)."""
    return np.swapaxes(gold, -1, -2).astype(np.int64) @ predicted.astype(np.int64)


def figures(kind: Kind, gold: Bools, probabilities: Floats, predicted: Bools) -> dict[str, Floats]:
    """`accuracy`, `macro_f1`, `micro_recall` and the like, `auc` and `calibration_error`."""
    counts = Counts.of(gold, predicted)
    return {
        "accuracy": accuracy(gold, predicted),
        **{
            f"{average}_{name}": value
            for average in AVERAGES
            for name, value in counts.averaged(average).items()
        },
        "auc": auc(gold, probabilities),
        "calibration_error": Reliability.of(kind, gold, probabilities).error,
    }


def summarise(kind: Kind, gold: Bools, probabilities: Floats, predicted: Bools) -> dict[str, float]:
    """The `figures` of one set of cases as plain numbers, without any that is undefined."""
    found = figures(kind, gold, probabilities, predicted)
    return {name: float(value) for name, value in found.items() if np.isfinite(value)}


def _ratio(above: ArrayLike, below: ArrayLike, undefined: float = 0.0) -> Floats:
    result = np.full(np.broadcast(above, below).shape, undefined)
    np.divide(above, below, out=result, where=np.asarray(below) != 0)
    return result
