"""More say for rare labels or recent years: by repeating cases, or by weighing them more in the loss."""

from collections.abc import Sequence

import numpy as np

from decidendi.errors import DecidendiError
from decidendi.runtime.answers import with_columns
from decidendi.runtime.manifest import Target
from decidendi.training.examples import Examples

MOST_SAY = 20
"""No case counts for more than this many, or a label with one case would be learnt by heart."""


def oversampled(examples: Examples, targets: Sequence[Target], seed: int) -> Examples:
    """Each case is repeated as often as its rarest label needs to match the commonest of its target.

    Repeating a multi-label case repeats its common labels too, so there the square root of that is used.
    """
    held = examples.gold & examples.known
    repeats = np.ones(len(examples))
    for target, place in with_columns(targets):
        counts = held[:, place].sum(axis=0)
        if target.kind == "multi":
            commonest = max(counts.max(), (examples.known[:, place] & ~held[:, place]).all(axis=1).sum())
            needed = np.sqrt(commonest / np.maximum(counts, 1))
        else:
            needed = counts.max() / np.maximum(counts, 1)
        repeats = np.maximum(repeats, (held[:, place] * needed).max(axis=1))
    # Rounding the running total gives each group of cases just its due, and chance picks among them.
    order = np.lexsort([np.random.default_rng(seed).random(len(repeats)), repeats])
    totals = np.floor(np.cumsum(np.minimum(repeats[order], MOST_SAY)) + 0.5).astype(int)
    return examples.take(np.sort(np.repeat(order, np.diff(totals, prepend=0))).tolist())


def class_weighted(examples: Examples, targets: Sequence[Target]) -> Examples:
    """A target's labels weigh the same in all; of a multi-label target, each label and its absence do."""
    held, lacked = examples.gold & examples.known, ~examples.gold & examples.known
    weights = np.zeros(held.shape, dtype=np.float32)
    for target, place in with_columns(targets):
        known = examples.known[:, place].sum(axis=0)
        counts = np.maximum(held[:, place].sum(axis=0), 1)
        if target.kind == "multi":
            others = np.maximum(lacked[:, place].sum(axis=0), 1)
            weights[:, place] = (held[:, place] / counts + lacked[:, place] / others) * known / 2
        else:
            weights[:, place] = (held[:, place] @ (known / counts))[:, None] / len(target.labels)
    return examples.weighted(np.minimum(weights, MOST_SAY))


def recency_weighted(examples: Examples, half_life: float) -> Examples:
    """Older cases count for less, and the mean weight stays 1."""
    if any(case.year is None for case in examples.cases):
        raise DecidendiError("config: balance.half_life is set, and the cases do not all have a year")
    years = np.array([case.year for case in examples.cases], dtype=float)
    weights = 2 ** ((years - years.max()) / half_life)
    return examples.weighted(weights[:, None] / weights.mean())
