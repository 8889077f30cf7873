"""The plots of an evaluation."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from decidendi.evaluation import metrics
from decidendi.evaluation.report import Report
from decidendi.evaluation.scored import Scored
from decidendi.render.plots import COLOURS, FAINT, inline_svg, short
from decidendi.render.report_view import COUNTS, commonest_first

FEWEST_IN_BIN = 5
"""On a card. Fewer would make a small group's line zigzag from 0 to 1."""

_SQUARE = (4.4, 3.6)
_MOST_LABELS = 30
_MOST_CONFUSED = 12


class Plot(NamedTuple):
    description: str
    svg: str


def target_plots(scored: Scored) -> Iterator[Plot]:
    ranked = [label for label, figures in commonest_first(scored).items() if "auc" in figures]
    shown = scored.labels[1:] if _is_binary(scored) and ranked else ranked[: len(COLOURS)]
    title = "ROC" if _is_binary(scored) or len(shown) == len(ranked) else "ROC of the commonest labels"
    yield _calibration_plot({"model": scored})
    if shown:
        yield _roc_plot(title, {label: (scored, label) for label in shown})
    labels = list(commonest_first(scored))[:_MOST_LABELS]
    inches = (_SQUARE[0], max(2.4, 1 + 0.19 * len(labels)))
    if scored.target.kind == "single" and len(scored.labels) <= _MOST_CONFUSED:
        yield Plot("Confusion matrix", inline_svg(partial(_confusion, scored), _SQUARE))
    elif labels:
        yield Plot("Confusion by label", inline_svg(partial(_errors, scored, labels), inches))
    if labels:
        yield Plot("F1 by label", inline_svg(partial(_f1, scored, labels), inches))


def comparison_plots(models: Mapping[str, Scored]) -> Iterator[Plot]:
    yield _calibration_plot(models)
    first = next(iter(models.values()))
    if _is_binary(first) and "auc" in first.summary():
        yield _roc_plot("ROC", {name: (scored, first.labels[1]) for name, scored in models.items()})


def _is_binary(scored: Scored) -> bool:
    return scored.target.kind == "single" and len(scored.labels) == 2


def _calibration_plot(models: Mapping[str, Scored]) -> Plot:
    def drawing(figure: Figure) -> None:
        axes = figure.subplots()
        for bins, colour in zip(_calibration(axes, "Calibration", models), cycle(COLOURS)):
            held = bins.counts > 0
            sizes = 8 + 90 * np.sqrt(bins.counts[held] / bins.counts.sum())
            axes.scatter(bins.probability[held], bins.frequency[held], s=sizes, color=colour)

    return Plot("Calibration: a larger dot holds more cases", inline_svg(drawing, _SQUARE))


def card_plot(report: Report, columns: Sequence[str]) -> str:
    """Calibration of each target: overall, for its commonest labels, and in each column's largest groups."""

    def drawing(figure: Figure) -> None:
        grid = figure.subplots(2 + len(columns), len(report.targets), squeeze=False).T
        for stack, (name, scored) in zip(grid, report.targets.items(), strict=True):
            labels = list(commonest_first(scored))[: len(COLOURS)]
            panels = {"all cases": {name: scored}, "by label": {one: scored.of_label(one) for one in labels}}
            for column in columns:
                groups = sorted(report.by(column)[name].items(), key=lambda group: -len(group[1]))
                panels[f"by {column}"] = dict(groups[: len(COLOURS)])
            for axes, (title, curves) in zip(stack, panels.items(), strict=True):
                _calibration(axes, f"{short(name)}, {short(title)}", curves, FEWEST_IN_BIN)

    return inline_svg(drawing, (_SQUARE[0] * len(report.targets), _SQUARE[1] * (2 + len(columns))))


def _calibration(
    axes: Axes, title: str, curves: Mapping[str, Scored], fewest: int = 1
) -> list[metrics.Reliability]:
    first = next(iter(curves.values()))
    alike = all(scored.labels == first.labels for scored in curves.values())
    subject = f" of “{short(first.labels[1])}”" if alike and _is_binary(first) else ""
    _unit_square(axes, title, f"probability{subject}", "how often it held")
    found = [metrics.Reliability.of(one.target.kind, one.gold, one.probabilities) for one in curves.values()]
    lines = []
    for bins in found:
        held = bins.counts >= fewest
        lines += axes.plot(bins.probability[held], bins.frequency[held], ".-", linewidth=1)
    names = [f"{short(name)}, error {bins.error:.3f}" for name, bins in zip(curves, found, strict=True)]
    axes.legend(lines, names, loc="upper left")
    return found


def _roc_plot(title: str, curves: Mapping[str, tuple[Scored, str]]) -> Plot:
    def drawing(figure: Figure) -> None:
        axes = _unit_square(figure.subplots(), title, "false positive rate", "true positive rate")
        lines, names = [], []
        for name, (scored, label) in curves.items():
            column = scored.labels.index(label)
            false, true = metrics.roc_curve(scored.gold[:, column], scored.probabilities[:, column])
            lines += axes.plot(false, true, linewidth=1.3)
            names.append(f"{short(name)}, AUC {np.trapezoid(true, false):.3f}")
        axes.legend(lines, names, loc="lower right")

    return Plot(title, inline_svg(drawing, _SQUARE))


def _unit_square(axes: Axes, title: str, across: str, up: str) -> Axes:
    axes.set(title=title, xlabel=across, ylabel=up, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    axes.plot([0, 1], [0, 1], color=FAINT, linestyle=":", linewidth=1)
    return axes


def _confusion(scored: Scored, figure: Figure) -> None:
    counts = metrics.confusion(scored.gold, scored.predicted)
    shares = counts / np.maximum(counts.sum(1, keepdims=True), 1)
    axes, places = _label_rows(figure, "Confusion", list(scored.labels)), np.arange(len(counts))
    axes.pcolormesh(places, places, shares, cmap="Blues", vmin=0, vmax=1, shading="nearest")
    slant = {"rotation": 35, "ha": "right"} if len(counts) > 3 else {}
    axes.set_xticks(places, [short(label) for label in scored.labels], minor=False, **slant)
    axes.set(xlabel="predicted", ylabel="true")
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if shares[row, column] > 0.6 else "black"
        axes.text(column, row, f"{count:,}", ha="center", va="center", color=colour)


def _errors(scored: Scored, labels: list[str], figure: Figure) -> None:
    axes, by_label = _label_rows(figure, "Confusion by label", labels), scored.by_label()
    left = np.zeros(len(labels))
    for key in ("hits", "misses", "false_alarms"):
        counts = np.array([by_label[label][key] for label in labels])
        axes.barh(range(len(labels)), counts, 0.7, left, label=COUNTS[key])
        left = left + counts
    axes.set_xlabel("cases")
    figure.legend(loc="outside lower center", ncols=3, columnspacing=1, handlelength=1)


def _f1(scored: Scored, labels: list[str], figure: Figure) -> None:
    axes, by_label = _label_rows(figure, "F1 by label", labels), scored.by_label()
    for row, label in enumerate(labels):
        axes.plot(scored.f1_intervals.get(label, ()), [row] * 2 * (label in scored.f1_intervals), color=FAINT)
    axes.plot([by_label[label]["f1"] for label in labels], range(len(labels)), "o", markersize=4)
    axes.set(xlim=(-0.02, 1.02), xlabel="F1 and its 95% interval" if scored.f1_intervals else "F1")


def _label_rows(figure: Figure, title: str, labels: list[str]) -> Axes:
    axes = figure.subplots()
    axes.set_yticks(range(len(labels)), [short(label) for label in labels])
    axes.set(title=title, ylim=(len(labels) - 0.5, -0.5))
    return axes
