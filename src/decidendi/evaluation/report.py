"""How one model did on one corpus."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from decidendi.corpora.corpus import Case
from decidendi.documents.row import column_key
from decidendi.errors import DecidendiError
from decidendi.evaluation.scored import Scored
from decidendi.runtime.manifest import Manifest


@dataclass(frozen=True)
class Report:
    manifest: Manifest = field(repr=False)
    corpus: str
    split: str
    cases: tuple[Case, ...] = field(repr=False)
    """Those that were scored."""
    trained_on: int
    """How many were left out because the model was trained on them."""
    unlabelled: int
    """How many were left out because they have no label for any of the model's targets."""
    targets: Mapping[str, Scored]

    def by(self, column: str) -> dict[str, dict[str, Scored]]:
        """Each target's rows, divided by the values of a metadata column or of `year`."""
        values = group_values(self.cases, column)
        return {name: _divide(scored, values) for name, scored in self.targets.items()}

    def to_record(self, by: Sequence[str] = ()) -> dict[str, Any]:
        targets = {name: scored.to_record() for name, scored in self.targets.items()}
        for column in by:
            for name, groups in self.by(column).items():
                records = {value: group.to_record(detailed=False) for value, group in groups.items()}
                targets[name].setdefault("by", {})[column] = records
        return {
            "model": self.manifest.name,
            "corpus": self.corpus,
            "split": self.split,
            "cases": len(self.cases),
            "trained_on": self.trained_on,
            "unlabelled": self.unlabelled,
            "targets": targets,
        }


def group_values(cases: Sequence[Case], column: str) -> list[str]:
    """Each case's value in a column, whatever its letter case. A case without one has the empty string."""
    rows = [_columns(case) for case in cases]
    if not any(column_key(column) in row for row in rows):
        names = ", ".join(sorted({name for row in rows for name in row})) or "none"
        raise DecidendiError(f"the corpus has no column {column!r} to group by: it has {names}")
    return [row.get(column_key(column), "") for row in rows]


def _columns(case: Case) -> dict[str, str]:
    year = {} if case.year is None else {"year": str(case.year)}
    return {column_key(name): value for name, value in case.metadata.items()} | year


def _divide(scored: Scored, values: Sequence[str]) -> dict[str, Scored]:
    rows = defaultdict(list)
    for row, place in enumerate(scored.places.tolist()):
        rows[values[place]].append(row)
    return {value: scored.select(np.array(rows[value])) for value in sorted(rows)}
