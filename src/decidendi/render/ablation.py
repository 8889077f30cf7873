"""The runs of a sweep, side by side."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TextIO

from rich.console import Console
from rich.table import Column, Table

from decidendi.render.console import plain

Figures = dict[str, dict[str, float]]
"""By target: the count of `cases`, and `Scored.summary()`."""

_SHOWN = {
    "validation": {"macro_f1": "macro-F1"},
    "test": {"macro_f1": "macro-F1", "micro_f1": "micro-F1", "weighted_f1": "weighted F1", "auc": "AUC"},
}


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
    tested = any(one.test for one in results)
    shown = _SHOWN if tested else {"validation": _SHOWN["test"]}
    columns = [(split, key, title) for split, names in shown.items() for key, title in names.items()]
    for target in dict.fromkeys(name for one in results for name in (*one.validation, *one.test)):
        table = Table(
            Column(plain(target), overflow="fold"),
            *(Column(f"{split}\n{title}", justify="right", no_wrap=True) for split, _, title in columns),
            box=None,
            pad_edge=False,
        )
        for result in results:
            found = [result.cells().get(f"{split}:{target}:{key}") for split, key, _ in columns]
            table.add_row(plain(result.name), *("" if cell is None else f"{cell:.3f}" for cell in found))
        console.print(table)
        console.print()
