"""Cases as a recipe sees them: prepared text, and labels as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from decidendi.corpora.corpus import Case
from decidendi.corpora.labels import each_label
from decidendi.courts.preparation import Prepared
from decidendi.runtime.answers import columns, places_within
from decidendi.runtime.arrays import Bools, Floats
from decidendi.runtime.manifest import Target
from decidendi.training.shelf import Shelf


@dataclass(frozen=True)
class Examples:
    cases: Sequence[Case]
    prepared: Shelf[Prepared]
    gold: Bools
    """[cases, columns], as the scores are laid out."""
    known: Bools
    """Where `gold` may be learnt from. A target `within` another is learnt only where the other holds."""
    weights: Floats | None = None
    """[cases, columns], where cases or labels do not all count alike."""

    @classmethod
    def of(cls, cases: Sequence[Case], prepared: Shelf[Prepared], targets: Sequence[Target]) -> "Examples":
        places, by_name = columns(targets), {target.name: target for target in targets}
        gold = np.hstack([_gold(cases, target) for target in targets])
        known = np.zeros_like(gold)
        for target in targets:
            known[:, places[target.name]] = having(cases, target)[:, None]
            if target.within:
                outer = gold[:, places[target.within]][:, places_within(target, by_name[target.within])]
                known[:, places[target.name]] &= outer | gold[:, places[target.name]]
        return cls(cases, prepared, gold, known)

    def __len__(self) -> int:
        return len(self.cases)

    def take(self, indexes: Sequence[int]) -> "Examples":
        rows = list(indexes)
        cases, weights = [self.cases[row] for row in rows], self.weights
        return Examples(
            cases,
            self.prepared.take(rows),
            self.gold[rows],
            self.known[rows],
            None if weights is None else weights[rows],
        )

    def weighted(self, factors: Floats) -> "Examples":
        """`factors` is [cases, columns] or [cases, 1]."""
        return replace(self, weights=(self.loss_weights * factors).astype(np.float32))

    @property
    def loss_weights(self) -> Floats:
        """[cases, columns]: how much each label counts, and 0 where it is unknown."""
        return self.known.astype(np.float32) * (1 if self.weights is None else self.weights)


def having(cases: Sequence[Case], target: Target) -> Bools:
    """Which cases have this target."""
    return np.array([target.name in case.labels for case in cases], dtype=bool)


def labels_of(case: Case, name: str) -> tuple[str, ...]:
    return each_label(case.labels.get(name, ()))


def _gold(cases: Sequence[Case], target: Target) -> Bools:
    rows = [[label in labels_of(case, target.name) for label in target.labels] for case in cases]
    return np.array(rows, dtype=bool).reshape(len(cases), len(target.labels))
