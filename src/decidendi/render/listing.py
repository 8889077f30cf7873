"""Many predictions as terminal text, a row for each case."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from decidendi.render.console import plain
from decidendi.render.view import CaseView, LabelView, TargetView
from decidendi.render.wording import counted, percent

ROWS_AT_ONCE = 50


def print_listing(views: Iterator[CaseView], console: Console) -> None:
    """Prints rows as they come, and then the names and base rates of the labels that were predicted."""
    predicted: dict[str, dict[str, LabelView]] = {}
    withheld = cut = 0
    example = ""
    while batch := list(islice(views, ROWS_AT_ONCE)):
        console.print(_rows(batch, show_header=not predicted))
        for view in batch:
            cut += bool(view.set_aside)
            if reasons := [target.withheld for target in view.targets if target.withheld is not None]:
                withheld += 1
                example = example or f"{view.id} ({reasons[0]})"
            for target in view.targets:
                labels = predicted.setdefault(target.heading, {})
                labels.update((label.label, label) for label in target.labels if label.predicted)
    console.print()
    console.print(_key(predicted))
    console.print()
    if withheld:
        console.print(plain(f"Withheld for {counted(withheld, 'case')}, such as {example}.", "dim"))
    if cut:
        note = f"Parts of {counted(cut, 'case')} were set aside. Give one case alone to see which."
        console.print(note, style="dim")


def _key(predicted: Mapping[str, Mapping[str, LabelView]]) -> Table:
    table = Table(Column("Base rates in past cases"), Column(justify="right"), box=None, pad_edge=False)
    for heading, labels in predicted.items():
        if labels:
            table.add_row(plain(heading))
        for label in sorted(labels.values(), key=lambda label: -label.base_rate):
            table.add_row(Text("  ") + plain(label.description), percent(label.base_rate))
    return table


def _rows(views: Sequence[CaseView], show_header: bool) -> Table:
    # Widths are shares of the line, not of the contents, so that each batch lines up with the last.
    table = Table(
        Column("Case", ratio=4, overflow="fold"),
        *(Column(plain(target.heading), ratio=3, overflow="fold") for target in views[0].targets),
        box=None,
        expand=True,
        pad_edge=False,
        show_header=show_header,
    )
    for view in views:
        case = plain(view.id)
        if view.stated:
            case.append("\n  ").append(plain(f"ruled: {view.stated[0][1]}", "bold"))
        table.add_row(case, *map(_cell, view.targets))
    return table


def _cell(target: TargetView) -> Text:
    if target.withheld is not None:
        return Text("withheld", "yellow")
    chosen = [f"{label.label} ({percent(label.probability)})" for label in target.labels if label.predicted]
    return Text("\n").join(map(plain, chosen or ["none"]))
