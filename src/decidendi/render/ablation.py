"""The runs of a sweep, side by side."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TextIO

from rich.console import Console

from decidendi.render.grids import Grid, figure
from decidendi.render.report_view import FIGURES

Figures = dict[str, dict[str, float]]
"""By target: the count of `cases`, and `Scored.summary()`."""

_SHOWN = ("macro_f1", "micro_f1", "weighted_f1", "auc")


@dataclass(frozen=True)
class Result:
    name: str
    validation: Figures
    test: Figures
    """Empty where the corpus has no test split."""

    def cells(self) -> dict[str, float]:
        return {
            f"{split}:{target}:{name}": value
            for split, figures in (("validation", self.validation), ("test", self.test))
            for target, found in figures.items()
            for name, value in found.items()
        }


def write_ablation(results: Sequence[Result], file: TextIO) -> None:
    """A row for each run, with every figure."""
    rows = [{"run": one.name} | {key: f"{cell:.7g}" for key, cell in one.cells().items()} for one in results]
    writer = csv.DictWriter(file, dict.fromkeys(key for row in rows for key in row), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)


def print_ablation(results: Sequence[Result], console: Console) -> None:
    """A table for each target."""
    shown = [("validation", key) for key in _SHOWN]
    if any(one.test for one in results):
        shown[1:] = [("test", key) for key in _SHOWN]
    for target in dict.fromkeys(name for one in results for name in (*one.validation, *one.test)):
        rows = [
            (one.name, *(figure(one.cells().get(f"{split}:{target}:{key}")) for split, key in shown))
            for one in results
        ]
        console.print(Grid((target, *(f"{split} {FIGURES[key]}" for split, key in shown)), rows))
        console.print()
