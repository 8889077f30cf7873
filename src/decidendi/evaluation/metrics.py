"""Figures from plain arrays of shape `[cases, labels]`.

`weights`, shaped `[resamples, cases]`, counts each case's draws, and gives a figure for each resample.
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
_SIDES: tuple[Literal["left", "right"], ...] = ("left", "right")


@dataclass(frozen=True)
class Counts:
    """The confusion counts of each label against the rest, shaped `[..., labels]`."""

    hits: Ints
    false_alarms: Ints
    misses: Ints

    @classmethod
    def of(cls, gold: Bools, predicted: Bools, weights: Floats | None = None) -> "Counts":
        hits = _count(gold & predicted, weights)
        return cls(hits, _count(predicted, weights) - hits, _count(gold, weights) - hits)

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


def accuracy(gold: Bools, predicted: Bools, weights: Floats | None = None) -> Floats:
    """The share of cases with every label right."""
    right = (gold == predicted).all(-1, keepdims=True)
    return _ratio(_count(right, weights), _count(np.ones_like(right), weights))[..., 0]


def auc_by_label(gold: Bools, probabilities: Floats, weights: Floats | None = None) -> Floats:
    """The area under each label's ROC curve: how often a case that has it outranks one that does not."""
    # Cases first, so that gathering them moves whole rows.
    draws = np.ones(len(gold)) if weights is None else np.ascontiguousarray(weights.T)
    areas = np.full((*draws.shape[1:], gold.shape[1]), np.nan)
    for label in np.flatnonzero(gold.any(0) & ~gold.all(0)):
        has, scores = gold[:, label], probabilities[:, label]
        others = np.flatnonzero(~has)[np.argsort(scores[~has])]
        running = np.concatenate([np.zeros_like(draws[:1]), draws[others].cumsum(0)])
        below, up_to = (running[np.searchsorted(scores[others], scores[has], side)] for side in _SIDES)
        # A tie counts a half.
        outranked = (draws[has] * (below + up_to)).sum(0) / 2
        areas[..., label] = _ratio(outranked, draws[has].sum(0) * running[-1], undefined=np.nan)
    return areas


def auc(gold: Bools, probabilities: Floats, weights: Floats | None = None) -> Floats:
    """The mean over the labels that have an AUC. For two single labels it is the usual binary AUC."""
    areas = auc_by_label(gold, probabilities, weights)
    return _ratio(np.nansum(areas, -1), np.isfinite(areas).sum(-1), undefined=np.nan)


def roc_curve(has: Bools, scores: Floats) -> tuple[Floats, Floats]:
    """One label's false and true positive rates at each threshold, from (0, 0)."""
    order = np.argsort(-scores, kind="stable")
    last_of_ties = np.append(np.diff(scores[order]) != 0, True)
    false, true = (np.append(0, np.cumsum(side[order])[last_of_ties]) for side in (~has, has))
    return _ratio(false, false[-1]), _ratio(true, true[-1])


def with_none(gold: Bools, predicted: Bools, weights: Floats | None = None) -> dict[str, Floats]:
    """F1 as published for the ECHR articles, with one more label that holds where a row has no other.

    As in LexGLUE, the macro average takes in every label, and one that never occurs counts as 0.
    """
    gold, predicted = (np.column_stack([labels, ~labels.any(1)]) for labels in (gold, predicted))
    counts = Counts.of(gold, predicted, weights)
    return {
        "with_none_macro_f1": counts.by_label()["f1"].mean(-1),
        "with_none_micro_f1": counts.averaged("micro")["f1"],
        "with_none_weighted_f1": counts.averaged("weighted")["f1"],
    }


def confusion(gold: Bools, predicted: Bools) -> Ints:
    """For single labels: the cases of each gold label (row) that got each prediction (column)."""
    return np.swapaxes(gold, -1, -2).astype(np.int64) @ predicted.astype(np.int64)


def figures(
    kind: Kind, gold: Bools, probabilities: Floats, predicted: Bools, weights: Floats | None = None
) -> dict[str, Floats]:
    """`accuracy`, `macro_f1`, `micro_recall` and the like, `auc`, and for many labels those `with_none`."""
    counts = Counts.of(gold, predicted, weights)
    return {
        "accuracy": accuracy(gold, predicted, weights),
        **{
            f"{average}_{name}": value
            for average in AVERAGES
            for name, value in counts.averaged(average).items()
        },
        **(with_none(gold, predicted, weights) if kind == "multi" else {}),
        "auc": auc(gold, probabilities, weights),
    }


def summarise(kind: Kind, gold: Bools, probabilities: Floats, predicted: Bools) -> dict[str, float]:
    """The `figures` and `calibration_error` as plain numbers, without any that is undefined."""
    found = figures(kind, gold, probabilities, predicted)
    found["calibration_error"] = Reliability.of(kind, gold, probabilities).error
    return {name: float(value) for name, value in found.items() if np.isfinite(value)}


def _count(flags: Bools, weights: Floats | None) -> Ints:
    counts: Ints = flags.sum(-2) if weights is None else (weights @ flags).astype(np.int64)
    return counts


def _ratio(above: ArrayLike, below: ArrayLike, undefined: float = 0.0) -> Floats:
    result = np.full(np.broadcast(above, below).shape, undefined)
    np.divide(above, below, out=result, where=np.asarray(below) != 0)
    return result
