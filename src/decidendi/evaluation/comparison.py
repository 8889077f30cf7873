"""Several models side by side, on the cases that all of them scored."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from decidendi.corpora.labels import label_key
from decidendi.documents.row import column_key
from decidendi.evaluation import metrics
from decidendi.evaluation.report import Report
from decidendi.evaluation.resampling import Interval, bootstrap, permutation_test
from decidendi.evaluation.scored import Scored
from decidendi.runtime.arrays import Floats


@dataclass(frozen=True)
class Difference:
    """A model's figure less the first model's."""

    difference: float
    interval: Interval | None
    p: float


@dataclass(frozen=True)
class Comparison:
    """Of one target."""

    scored: Mapping[str, Scored]
    """By model, with the same rows and labels."""
    differences: Mapping[str, Mapping[str, Difference]]
    """By model after the first, then by figure."""

    def to_record(self) -> dict[str, Any]:
        first = next(iter(self.scored))
        return {
            "cases": len(self.scored[first]),
            "models": {model: scored.to_record(detailed=False) for model, scored in self.scored.items()},
            "against": first,
            "differences": {
                model: {name: asdict(difference) for name, difference in figures.items()}
                for model, figures in self.differences.items()
            },
        }


def compare(reports: Mapping[str, Report]) -> dict[str, Comparison]:
    """From reports on one corpus, by model, a comparison for each target that all scored on some case."""
    comparisons = {}
    for name in next(iter(reports.values())).targets if len(reports) > 1 else ():
        if aligned := _align(list(reports.values()), name):
            scored = dict(zip(reports, aligned, strict=True))
            differences = {model: _differences(aligned[0], scored[model]) for model in list(scored)[1:]}
            comparisons[name] = Comparison(scored, differences)
    return comparisons


def to_record(
    reports: Mapping[str, Report], comparisons: Mapping[str, Comparison], by: Sequence[str] = ()
) -> dict[str, Any]:
    """One model's record or, for several, each one's record and their comparison."""
    records = {model: report.to_record(by) for model, report in reports.items()}
    if len(records) == 1:
        return next(iter(records.values()))
    return {"models": records, "comparison": {name: one.to_record() for name, one in comparisons.items()}}


def _align(reports: Sequence[Report], target: str) -> list[Scored]:
    found: list[Scored] = []
    rows: list[dict[str, int]] = []
    for report in reports:
        scored = {column_key(name): one for name, one in report.targets.items()}.get(column_key(target))
        if scored is None or (found and scored.target.kind != found[0].target.kind):
            return []
        found.append(scored)
        rows.append({report.cases[place].id: row for row, place in enumerate(scored.places.tolist())})
    shared = [case for case in rows[0] if all(case in others for others in rows)]
    if not shared:
        return []
    labels: dict[str, str] = {}
    for label in (label for scored in found for label in scored.labels):
        labels.setdefault(label_key(label), label)
    return [
        _widen(scored.select(np.array([places[case] for case in shared])), labels)
        for scored, places in zip(found, rows, strict=True)
    ]


def _widen(scored: Scored, labels: Mapping[str, str]) -> Scored:
    """A label that this model lacks takes an empty column."""
    own = {label_key(label): column for column, label in enumerate(scored.labels)}
    columns = [own.get(key, -1) for key in labels]
    arrays = {"gold": scored.gold, "probabilities": scored.probabilities, "predicted": scored.predicted}
    wide: dict[str, Any] = {name: np.pad(one, ((0, 0), (0, 1)))[:, columns] for name, one in arrays.items()}
    return replace(scored, labels=tuple(labels.values()), **wide)


def _differences(first: Scored, other: Scored) -> dict[str, Difference]:
    gold, predicted = np.vstack([first.gold, other.gold]), np.vstack([first.predicted, other.predicted])
    # AUC depends on ranks alone, and they can be swapped between models whose probabilities differ in scale.
    ranks = np.vstack([_ranks(first.probabilities), _ranks(other.probabilities)])

    def swapped(kept: Floats) -> dict[str, Floats]:
        sides = np.hstack([kept, 1 - kept])
        return _less(
            *(metrics.figures(first.target.kind, gold, ranks, predicted, w) for w in (1 - sides, sides))
        )

    def resampled(weights: Floats) -> dict[str, Floats]:
        return _less(other.figures(weights), first.figures(weights))

    seen, intervals = resampled(np.ones((1, len(first)))), bootstrap(resampled, len(first))
    return {
        name: Difference(seen[name].item(), intervals.get(name), p)
        for name, p in permutation_test(swapped, len(first)).items()
    }


def _less(figures: Mapping[str, Floats], others: Mapping[str, Floats]) -> dict[str, Floats]:
    return {name: figures[name] - others[name] for name in figures}


def _ranks(probabilities: Floats) -> Floats:
    from scipy.stats import rankdata

    ranks: Floats = rankdata(probabilities, axis=0)
    return ranks
