"""How far each decided case's articles are those that a query probably raises."""

from collections.abc import Mapping, Sequence

import numpy as np

from decidendi.explain.similar.decided import Decided
from decidendi.runtime.arrays import Floats

NEIGHBOURS = 30


class Articles:
    def __init__(self, cases: Sequence[Decided], labels: Sequence[str]) -> None:
        self._labels = labels
        columns = {label: column for column, label in enumerate(labels)}
        self._rows = np.array([row for row, case in enumerate(cases) for _ in case.at_issue], dtype=int)
        self._columns = np.array([columns[label] for case in cases for label in case.at_issue], dtype=int)
        self._sizes = np.bincount(self._rows, minlength=len(cases))

    def agreement(self, closeness: Floats, predicted: Mapping[str, float]) -> Floats:
        """Each case's expected Jaccard with the query's articles, as a share of the best case's.

        The model tells those articles, and the cases nearest in wording vote on any that it does not know.
        """
        votes = closeness**2 * (self._sizes > 0)
        votes[np.argsort(-votes, kind="stable")[NEIGHBOURS:]] = 0
        if not votes.any():
            return np.ones(len(closeness))
        voted = np.bincount(self._columns, votes[self._rows], len(self._labels)) / votes.sum()
        chances = np.array([predicted.get(*pair) for pair in zip(self._labels, voted, strict=True)])
        if not chances.any():
            return np.ones(len(closeness))
        shared = np.bincount(self._rows, chances[self._columns], len(closeness))
        jaccard: Floats = shared / (self._sizes + chances.sum() - shared)
        return jaccard / jaccard.max()  # type: ignore[no-any-return]
