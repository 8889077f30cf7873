"""Decision trees as plain arrays. Each adds the value of a leaf to one column of the scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from decidendi.runtime.arrays import Floats, Ints

LEAF = -1


@dataclass(frozen=True)
class Forest:
    features: Ints
    """By node: the n-gram that it tests, or LEAF."""
    thresholds: Floats
    children: Ints
    """By node: where to go if the n-gram's value is at most the threshold, and where if it is above."""
    values: Floats
    roots: Ints
    columns: Ints
    """By tree, as `roots` is."""

    @classmethod
    def joined(cls, forests: Sequence["Forest"]) -> "Forest":
        starts = np.cumsum([0, *(len(forest.features) for forest in forests[:-1])])
        moved = [
            vars(one) | {"children": one.children + start, "roots": one.roots + start}
            for one, start in zip(forests, starts, strict=True)
        ]
        return cls(**{name: np.concatenate([one[name] for one in moved]) for name in cls.__annotations__})

    @cached_property
    def tested(self) -> Ints:
        """The n-grams that any node tests, in order."""
        return np.unique(self.features[self.features != LEAF])

    def scores(self, vectors: Floats, width: int) -> Floats:
        """[rows, width], from the values of the `tested` n-grams: [rows, tested]."""
        places = np.searchsorted(self.tested, self.features)
        nodes = np.tile(self.roots, (len(vectors), 1))
        rows, trees = np.nonzero(self.features[nodes] != LEAF)
        while len(rows):
            at = nodes[rows, trees]
            above = vectors[rows, places[at]] > self.thresholds[at]
            nodes[rows, trees] = self.children[at, above.astype(np.intp)]
            going = self.features[nodes[rows, trees]] != LEAF
            rows, trees = rows[going], trees[going]
        scores = np.zeros((width, len(vectors)))
        np.add.at(scores, self.columns, self.values[nodes].T)
        return scores.T
