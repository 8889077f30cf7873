"""An evaluation as terminal text."""

from collections.abc import Iterator, Mapping, Sequence

from rich import box
from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from decidendi.evaluation.metrics import AVERAGES
from decidendi.evaluation.report import Report
from decidendi.evaluation.scored import Scored
from decidendi.render.console import plain
from decidendi.render.wording import counted, describe, heading
from decidendi.runtime.manifest import Manifest

HEADLINE = {
    "accuracy": "accuracy",
    "macro_f1": "macro-F1",
    "micro_f1": "micro-F1",
    "auc": "AUC",
    "calibration_error": "calib. error",
}
BY_LABEL = {"precision": "precision", "recall": "recall", "f1": "F1", "auc": "AUC"}
MOST_CONFUSED = 8
"""A confusion matrix of more labels is wider than the screen. The JSON always has it."""


def print_report(report: Report, console: Console, by: Sequence[str] = ()) -> None:
    cases = counted(len(report.cases), "case")
    console.print(plain(f"{report.manifest.name} on {report.corpus}, split {report.split}: {cases}", "bold"))
    console.print(Text(f"Left out because the model was trained on them: {report.trained_on:,}."))
    if report.unlabelled:
        console.print(Text(f"Left out because they have no label: {report.unlabelled:,}."))
    groups = {column: report.by(column) for column in by}
    for name, scored in report.targets.items():
        divided = (_headlines(column, groups[column][name]) for column in by)
        for part in (Group(*_introduction(scored)), *_tables(scored, report.manifest), *divided):
            console.print()
            console.print(part)
    console.print()


def _introduction(scored: Scored) -> Iterator[Text]:
    yield plain(f"{heading(scored.target)} ({scored.target.name})", "bold")
    if withheld := int(scored.withheld.sum()):
        yield Text(f"Scored here, but withheld in use: {withheld:,} of {counted(len(scored), 'case')}.")
    if scored.unknown:
        yield plain(f"Labels that the model lacks, counted as misses: {', '.join(scored.unknown)}.")


def _tables(scored: Scored, manifest: Manifest) -> Iterator[Table]:
    yield _headlines("", {"model": scored, "majority baseline": scored.majority()})
    yield _labels(scored, manifest)
    if scored.target.kind == "single" and len(scored.labels) <= MOST_CONFUSED:
        table = _table("true ↓ predicted →", *scored.labels)
        for label, counts in scored.confusion().items():
            table.add_row(plain(label), *(f"{count:,}" for count in counts.values()))
        yield table


def _headlines(title: str, rows: Mapping[str, Scored]) -> Table:
    table = _table(title, "cases", *HEADLINE.values())
    for name, scored in rows.items():
        figures = scored.summary()
        table.add_row(
            plain(name or "(none)"), f"{len(scored):,}", *(_figure(figures.get(key)) for key in HEADLINE)
        )
    return table


def _labels(scored: Scored, manifest: Manifest) -> Table:
    table = _table("label", "cases", *BY_LABEL.values())
    for label, figures in sorted(scored.by_label().items(), key=lambda item: -item[1]["support"]):
        cells = (_figure(figures.get(key)) for key in BY_LABEL)
        table.add_row(plain(describe(label, manifest)), f"{figures['support']:,}", *cells)
    summary = scored.summary()
    for average in AVERAGES:
        cells = (_figure(summary[f"{average}_{key}"]) for key in ("precision", "recall", "f1"))
        table.add_row(f"{average} average", "", *cells, style="italic")
    return table


def _table(first: str, *others: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, border_style="dim", collapse_padding=True, show_edge=False)
    table.add_column(plain(first), overflow="fold")
    for name in others:
        table.add_column(plain(name), justify="right", overflow="fold")
    return table


def _figure(value: float | None) -> str:
    return "–" if value is None else f"{value:.3f}"
