"""A corpus's labels as yes-or-no questions, on which shortcuts and shifts are tested."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from decidendi.corpora.corpus import Case
from decidendi.corpora.labels import each_label
from decidendi.runtime.arrays import Bools

ERROR_RATE = 0.01
"""The chance that a corpus whose labels are noise gets any shortcut flagged, and likewise any shift."""
MOST_LABELS = 10


@dataclass(frozen=True, eq=False)
class Question:
    """Does a case have this label? The arrays have an entry for every case."""

    target: str
    label: str
    known: Bools = field(repr=False)
    gold: Bools = field(repr=False)

    @property
    def name(self) -> str:
        return f"{self.target} = {self.label}"


def questions_of(cases: Sequence[Case]) -> Iterator[Question]:
    """One for a target of two labels, and for any other one for each of its commonest labels."""
    for target in dict.fromkeys(name for case in cases for name in case.gold):
        values = [case.gold.get(target) for case in cases]
        rows = [each_label(value or ()) for value in values]
        counts = Counter(label for row in rows for label in row)
        binary = len(counts) == 2 and not any(isinstance(value, tuple) for value in values)
        known = np.array([value is not None for value in values])
        for label in [max(counts)] if binary else [label for label, _ in counts.most_common(MOST_LABELS)]:
            yield Question(target, label, known, np.array([label in row for row in rows]))
