"""A scikit-learn tree becomes arrays."""

from typing import Any

import numpy as np

from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.forest import LEAF, Forest


def as_forest(tree: Any, selected: Ints, values: Floats) -> Forest:
    """`tree` is an estimator's `tree_`, fitted on the `selected` n-grams. `values` has one for each node."""
    inner = tree.children_left >= 0
    return Forest(
        features=np.where(inner, selected[tree.feature * inner], LEAF),
        thresholds=tree.threshold.copy(),
        children=np.column_stack([tree.children_left, tree.children_right]),
        values=values.astype(np.float64),
        roots=np.zeros(1, dtype=np.int64),
        columns=np.zeros(1, dtype=np.int64),
    )
