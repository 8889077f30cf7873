"""A corpus's description as one figure: years and lengths, then each target's balance."""

from collections import Counter
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, StrMethodFormatter

from decidendi.corpora.description import Description
from decidendi.render.plots import draw, short

_MOST_LABELS = 12


def plot_description(description: Description, format: str) -> bytes:
    rows = 1 + (len(description.labels()) + 1) // 2
    return draw(partial(_drawing, description, rows), (10, 0.5 + 3 * rows), format)


def _drawing(description: Description, rows: int, figure: Figure) -> None:
    _years(description, figure.add_subplot(rows, 2, 1))
    lengths = figure.add_subplot(rows, 2, 2)
    _lengths(description, lengths)
    for place, (target, labels) in enumerate(description.labels().items(), start=3):
        _balance(description, target, labels, figure.add_subplot(rows, 2, place))
    names = [f"{name} ({len(split.words):,})" for name, split in description.splits.items()]
    figure.legend(lengths.patches, names, loc="outside lower center", ncols=len(names))


def _years(description: Description, axes: Axes) -> None:
    below: Counter[int] = Counter()
    for place, split in enumerate(description.splits.values()):
        counts = Counter(split.years)
        axes.bar(
            list(counts), list(counts.values()), bottom=[below[year] for year in counts], color=f"C{place}"
        )
        below += counts
    axes.set(title="Cases by year", ylim=(0, 1.05 * max(below.values(), default=1)))
    if not description.dated:
        axes.set_xlabel("the latest year in a case's opening")
    if not below:
        axes.set(title="Cases by year: none is known", xticks=[], yticks=[], xlabel="")
        return
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.ticklabel_format(useOffset=False)


def _lengths(description: Description, axes: Axes) -> None:
    words = [np.maximum(split.words, 1) for split in description.splits.values()]
    powers = np.floor(np.log10(min(map(min, words)))), np.floor(np.log10(max(map(max, words)))) + 1
    edges = np.logspace(*powers, 31)
    for one in words:
        axes.stairs(np.histogram(one, edges)[0] / len(one), edges, linewidth=1.3)
    axes.set(title="Lengths", xscale="log", xlabel="words", ylabel="share of the split")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(_percents())


def _balance(description: Description, target: str, labels: list[str], axes: Axes) -> None:
    shown, height = labels[:_MOST_LABELS], 0.8 / len(description.splits)
    for place, split in enumerate(description.splits.values()):
        if balance := split.targets.get(target):
            shares = [balance.counts.get(label, 0) / balance.labelled for label in shown]
            axes.barh(np.arange(len(shown)) - 0.4 + (place + 0.5) * height, shares, height, color=f"C{place}")
    axes.set_yticks(range(len(shown)), [short(label) for label in shown])
    axes.set(
        title=short(target) + (f": the commonest {len(shown)}" if shown != labels else ""),
        xlabel="share of the split's labelled cases",
    )
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter(_percents())


def _percents() -> FuncFormatter:
    return FuncFormatter(lambda share, _: f"{100 * share:.3g}%")
