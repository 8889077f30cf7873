"""What people are shown of an evaluation, whatever the medium. Every string is plain text."""

from collections.abc import Iterator, Mapping, Sequence

from decidendi.evaluation.comparison import Comparison, Difference
from decidendi.evaluation.metrics import AVERAGES
from decidendi.evaluation.report import Report
from decidendi.evaluation.resampling import FEWEST_CASES, RESAMPLES
from decidendi.evaluation.scored import Scored
from decidendi.render.grids import Grid, figure
from decidendi.render.wording import counted, describe, heading
from decidendi.runtime.manifest import Manifest, Target

FIGURES = {
    "accuracy": "accuracy",
    "macro_f1": "macro-F1",
    "micro_f1": "micro-F1",
    "weighted_f1": "weighted F1",
    "with_none_macro_f1": "macro-F1 with “none”",
    "with_none_micro_f1": "micro-F1 with “none”",
    "with_none_weighted_f1": "weighted F1 with “none”",
    "auc": "AUC",
    "calibration_error": "calibration error",
}
# With one label a case, micro-F1 is accuracy.
BY_GROUP = {"single": ("accuracy", "macro_f1", "auc"), "multi": ("micro_f1", "macro_f1", "auc")}
COUNTS = {
    "hits": "true positive",
    "false_alarms": "false positive",
    "misses": "false negative",
    "correct_rejections": "true negative",
}
MOST_CONFUSED = 8
"""A confusion matrix of more labels is wider than the screen. The JSON always has it."""
KEY = (
    f"In brackets: 95% intervals from {RESAMPLES:,} resamples of the cases, "
    f"where there are at least {FEWEST_CASES}."
)
NOTHING_SHARED = "The models have no target that all of them scored on the same cases, and are not compared."


def title(name: str, report: Report) -> str:
    return f"{name} on {report.corpus}, split {report.split}: {counted(len(report.cases), 'case')}"


def left_out(report: Report) -> Iterator[str]:
    yield f"Left out because the model was trained on them: {report.trained_on:,}."
    if report.unlabelled:
        yield f"Left out because they have no label: {report.unlabelled:,}."


def target_title(target: Target) -> str:
    return f"{heading(target)} ({target.name})"


def notes(scored: Scored) -> Iterator[str]:
    if withheld := int(scored.withheld.sum()):
        yield f"Scored here, but withheld in use: {withheld:,} of {counted(len(scored), 'case')}."
    if rule := scored.benchmark:
        yield (
            f"Scored by the benchmark's rule: its {len(rule.labels)} labels, above {rule.threshold}. "
            "Its published figures are those with “none”."
        )
    if scored.unknown:
        yield f"Labels that the model lacks, counted as misses: {', '.join(scored.unknown)}."


def headline(scored: Scored) -> Grid:
    figures, majority = with_intervals(scored), scored.majority().summary()
    rows = [(FIGURES[key], figures[key], figure(majority.get(key))) for key in FIGURES if key in figures]
    caption = "“None” is one more label, as in published figures: it holds where a case has no other."
    columns = (counted(len(scored), "case"), "model", "majority baseline")
    return Grid(columns, rows, caption if scored.target.kind == "multi" else "")


def commonest_first(scored: Scored) -> dict[str, dict[str, float]]:
    return dict(sorted(scored.by_label().items(), key=lambda item: -item[1]["support"]))


def details(report: Report, name: str, by: Sequence[str]) -> Iterator[Grid]:
    """One target by label, its confusion matrices, and its figures for each value of the columns."""
    scored = report.targets[name]
    yield by_label(scored, report.manifest)
    if scored.target.kind == "single" and len(scored.labels) <= MOST_CONFUSED:
        rows = [(label, *map("{:,}".format, row.values())) for label, row in scored.confusion().items()]
        yield Grid(("true ↓ predicted →", *scored.labels), rows)
    if scored.target.kind == "multi" or len(scored.labels) > 2:
        rows = [
            (label, *(f"{figures[key]:,}" for key in COUNTS))
            for label, figures in commonest_first(scored).items()
        ]
        yield Grid(("confusion by label", *COUNTS.values()), rows)
    yield from (by_group(report, name, column) for column in by)


def by_group(report: Report, name: str, column: str) -> Grid:
    keys, rows = BY_GROUP[report.targets[name].target.kind], []
    for value, group in report.by(column)[name].items():
        figures = with_intervals(group)
        rows.append((value or "(none)", f"{len(group):,}", *(figures.get(key, "–") for key in keys)))
    return Grid((column, "cases", *(FIGURES[key] for key in keys)), rows)


def side_by_side(comparison: Comparison) -> Iterator[Grid]:
    columns = [with_intervals(scored) for scored in comparison.scored.values()]
    first, scored = next(iter(comparison.scored.items()))
    rows = [(FIGURES[key], *(one[key] for one in columns)) for key in FIGURES if key in columns[0]]
    yield Grid((f"{counted(len(scored), 'case')} that all scored", *comparison.scored), rows)
    for model, differences in comparison.differences.items():
        rows = [(FIGURES[key], *_difference(differences[key])) for key in FIGURES if key in differences]
        yield Grid((f"{model} less {first}", "difference", "paired p"), rows)


def by_label(scored: Scored, manifest: Manifest) -> Grid:
    rows = [
        (
            describe(label, scored.target, manifest),
            f"{figures['support']:,}",
            figure(figures["precision"]),
            figure(figures["recall"]),
            figure(figures["f1"], scored.f1_intervals.get(label)),
            figure(figures.get("auc")),
        )
        for label, figures in commonest_first(scored).items()
    ]
    summary = scored.summary()
    for average in AVERAGES:
        precision, recall = (figure(summary[f"{average}_{key}"]) for key in ("precision", "recall"))
        f1 = figure(summary[f"{average}_f1"], scored.intervals.get(f"{average}_f1"))
        rows.append((f"{average} average", "", precision, recall, f1, ""))
    return Grid(("label", "cases", "precision", "recall", "F1", "AUC"), rows)


def with_intervals(scored: Scored) -> Mapping[str, str]:
    return {key: figure(value, scored.intervals.get(key)) for key, value in scored.summary().items()}


def _difference(found: Difference) -> tuple[str, str]:
    interval = " ({:+.3f} to {:+.3f})".format(*found.interval) if found.interval else ""
    return f"{found.difference:+.3f}{interval}", f"{found.p:.3f}"
