"""How the explanations of several models did on the same cases."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

from decidendi.evaluation.agreement import Figures


class Means:
    """Means over cases, of figures that are each filed under two names."""

    def __init__(self) -> None:
        self._values: dict[str, dict[str, list[Figures]]] = defaultdict(lambda: defaultdict(list))

    def add(self, figures: Mapping[str, Mapping[str, Figures]]) -> None:
        for outer, rows in figures.items():
            for inner, row in rows.items():
                self._values[outer][inner].append(row)

    def result(self) -> dict[str, dict[str, Figures]]:
        return {
            outer: {inner: _mean(cases) for inner, cases in rows.items()}
            for outer, rows in self._values.items()
        }


@dataclass(frozen=True)
class ExplanationReport:
    corpus: str
    split: str
    budget: float
    cases: int
    left_out: Mapping[str, int]
    """How many of the cases with a gold explanation, for each reason."""
    by_expert: Mapping[str, Mapping[str, Figures]]
    """Agreement: by model or baseline, then by expert."""
    faithfulness: Mapping[str, Mapping[str, Figures]]
    """By model, then for its passages and for each baseline."""
    deletion: Mapping[str, Figures]
    """By model: the fall in log-odds without its supporting passages, and without as much random text."""

    @property
    def agreement(self) -> dict[str, Figures]:
        """By model or baseline, the mean over the experts."""
        return {name: _mean(list(experts.values())) for name, experts in self.by_expert.items()}

    def to_record(self) -> dict[str, Any]:
        return asdict(self) | {"agreement": self.agreement}


def _mean(rows: list[Figures]) -> Figures:
    return {key: fmean(row[key] for row in rows) for key in rows[0]}
