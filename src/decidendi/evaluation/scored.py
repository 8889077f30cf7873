"""One target's answers beside the gold labels, case by case."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from decidendi.corpora.corpus import Benchmark
from decidendi.corpora.labels import each_label, label_key
from decidendi.courts.court import Label
from decidendi.evaluation import metrics
from decidendi.evaluation.resampling import FEWEST_CASES, Interval, bootstrap
from decidendi.runtime.arrays import Bools, Floats, Ints
from decidendi.runtime.manifest import Target
from decidendi.runtime.prediction import Answer


class Trial(NamedTuple):
    """What the model answered for one case, and what it should have."""

    place: int
    gold: Label
    answer: Answer
    withheld: bool


@dataclass(frozen=True, eq=False)
class Scored:
    """The arrays have a row for each case whose label is known, and a column for each of `labels`."""

    target: Target = field(repr=False)
    labels: tuple[str, ...]
    """The model's labels as the corpus merges them, then the `unknown` ones."""
    unknown: tuple[str, ...]
    """Gold labels that the model lacks. They have probability 0 and count as misses."""
    places: Ints = field(repr=False)
    """Each row's place in `Report.cases`."""
    gold: Bools = field(repr=False)
    probabilities: Floats = field(repr=False)
    predicted: Bools = field(repr=False)
    withheld: Bools = field(repr=False)
    """Whether `predict` would have withheld each row's answer."""
    benchmark: Benchmark | None = None

    @classmethod
    def of(cls, target: Target, trials: Sequence[Trial], merged: Mapping[str, str]) -> "Scored":
        # A test table may write "Violation" where the training table wrote "violation".
        wholes = {label_key(label): merged.get(label, label) for label in (*merged, *target.labels)}

        def merge(label: Label) -> list[str]:
            return [wholes.get(label_key(part), part) for part in each_label(label)]

        known = tuple(dict.fromkeys(merge(target.labels)))
        unknown = tuple(sorted({label for trial in trials for label in merge(trial.gold)} - set(known)))
        columns = {label: column for column, label in enumerate(known + unknown)}

        def mark(rows: Iterable[Label]) -> Bools:
            flags = np.zeros((len(trials), len(columns)), dtype=bool)
            for row, labels in enumerate(rows):
                flags[row, [columns[label] for label in merge(labels)]] = True
            return flags

        # Single labels exclude each other, so their parts add up. Otherwise the likeliest part stands
        # for the whole, which passes the threshold just when some part does.
        join = np.add if target.kind == "single" else np.maximum
        probabilities = np.zeros((len(trials), len(columns)))
        for part, whole in zip(target.labels, merge(target.labels), strict=True):
            column = probabilities[:, columns[whole]]
            join(column, [trial.answer.probabilities[part] for trial in trials], out=column)
        return cls(
            target,
            known + unknown,
            unknown,
            places=np.array([trial.place for trial in trials]),
            gold=mark(trial.gold for trial in trials),
            probabilities=probabilities,
            predicted=mark(trial.answer.predicted for trial in trials),
            withheld=np.array([trial.withheld for trial in trials]),
        )

    def by_rule_of(self, benchmark: Benchmark | None) -> "Scored":
        """With exactly a benchmark's labels, and its threshold in place of the model's."""
        if benchmark is None:
            return self
        columns = np.array([[own == label for label in benchmark.labels] for own in self.labels])
        probabilities = self.probabilities @ columns
        return replace(
            self,
            labels=benchmark.labels,
            gold=self.gold @ columns,
            probabilities=probabilities,
            predicted=probabilities > benchmark.threshold,
            benchmark=benchmark,
        )

    def __len__(self) -> int:
        return len(self.places)

    def select(self, rows: Bools | Ints) -> "Scored":
        return replace(
            self,
            places=self.places[rows],
            gold=self.gold[rows],
            probabilities=self.probabilities[rows],
            predicted=self.predicted[rows],
            withheld=self.withheld[rows],
        )

    def of_label(self, label: str) -> "Scored":
        """One label against the rest, as a target of its own."""
        own = [self.labels.index(label)]
        return replace(
            self,
            target=self.target.model_copy(update={"kind": "multi"}),
            labels=(label,),
            gold=self.gold[:, own],
            probabilities=self.probabilities[:, own],
            predicted=self.predicted[:, own],
        )

    def majority(self) -> "Scored":
        """The baseline: every case gets the commonest label, and any other that most of these cases have."""
        rates = self.gold.mean(0)
        answer = (rates > 0.5) | (np.arange(len(rates)) == rates.argmax())
        return replace(
            self,
            probabilities=np.broadcast_to(rates, self.gold.shape),
            predicted=np.broadcast_to(answer, self.gold.shape),
        )

    def summary(self) -> dict[str, float]:
        return metrics.summarise(self.target.kind, self.gold, self.probabilities, self.predicted)

    def figures(self, weights: Floats) -> dict[str, Floats]:
        """The summary's figures in each resample of the rows."""
        return metrics.figures(self.target.kind, self.gold, self.probabilities, self.predicted, weights)

    @cached_property
    def intervals(self) -> dict[str, Interval]:
        """95% intervals for the summary. Calibration error has none, as resampling inflates it."""
        return bootstrap(self.figures, len(self))

    @cached_property
    def f1_intervals(self) -> dict[str, Interval]:
        """For each label that enough cases have."""
        common = np.flatnonzero(self.gold.sum(0) >= FEWEST_CASES)

        def f1(weights: Floats) -> dict[str, Floats]:
            values = metrics.Counts.of(self.gold, self.predicted, weights).by_label()["f1"]
            return {self.labels[column]: values[:, column] for column in common}

        return bootstrap(f1, len(self))

    def by_label(self) -> dict[str, dict[str, float]]:
        """The counts and figures of each label that is gold or predicted somewhere."""
        counts = metrics.Counts.of(self.gold, self.predicted)
        columns = {
            "support": counts.support,
            **vars(counts),
            "correct_rejections": len(self) - counts.support - counts.false_alarms,
            **counts.by_label(),
            "auc": metrics.auc_by_label(self.gold, self.probabilities),
        }
        return {
            label: {
                name: values[place].item() for name, values in columns.items() if np.isfinite(values[place])
            }
            for place, label in enumerate(self.labels)
            if counts.support[place] or counts.false_alarms[place]
        }

    def confusion(self) -> dict[str, dict[str, int]]:
        """For a single-label target: counts by gold label, then by predicted label."""
        rows = metrics.confusion(self.gold, self.predicted).tolist()
        return {
            label: dict(zip(self.labels, row, strict=True))
            for label, row in zip(self.labels, rows, strict=True)
        }

    def bins(self) -> list[dict[str, float]]:
        """The calibration bins that hold anything."""
        found = metrics.Reliability.of(self.target.kind, self.gold, self.probabilities)
        return [
            {
                "low": place / metrics.BINS,
                "high": (place + 1) / metrics.BINS,
                "count": count,
                "probability": float(found.probability[place]),
                "frequency": float(found.frequency[place]),
            }
            for place, count in enumerate(found.counts.tolist())
            if count
        ]

    def to_record(self, detailed: bool = True) -> dict[str, Any]:
        record: dict[str, Any] = {
            "cases": len(self),
            "withheld": int(self.withheld.sum()),
            "figures": self.summary(),
            "intervals": {name: list(ends) for name, ends in self.intervals.items()},
            "majority": self.majority().summary(),
        }
        if detailed:
            labels: dict[str, dict[str, Any]] = self.by_label()
            for label, ends in self.f1_intervals.items():
                labels[label]["f1_interval"] = list(ends)
            record |= {"labels": labels, "unknown_labels": list(self.unknown), "bins": self.bins()}
            if self.target.kind == "single":
                record["confusion"] = self.confusion()
        return record
