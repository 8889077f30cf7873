"""Many predictions as terminal text, a row for each case."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from decidendi.render.console import plain
from decidendi.render.view import CaseView, LabelView, TargetView
from decidendi.render.wording import counted, percent

ROWS_AT_ONCE = 50


def print_listing(views: Iterator[CaseView], console: Console) -> None:
    """Prints rows as they come, and then a key to the labels that were seen."""
    seen: dict[str, dict[str, LabelView]] = {}
    withheld: Counter[str] = Counter()
    reasons: dict[str, str] = {}
    cut = 0
    while batch := list(islice(views, ROWS_AT_ONCE)):
        console.print(_rows(batch, show_header=not seen))
        for view in batch:
            cut += bool(view.set_aside)
            for target in view.targets:
                labels = seen.setdefault(target.heading, {})
                labels.update((label.label, label) for label in target.labels if label.predicted)
                if target.withheld is not None:
                    withheld[target.heading] += 1
                    reasons.setdefault(target.heading, f"{view.id}: {target.withheld}")
    console.print()
    for heading, labels in seen.items():
        notes = [
            f"{label.description} (base rate {percent(label.base_rate)})"
            for label in sorted(labels.values(), key=lambda label: -label.base_rate)
        ]
        if notes:
            console.print(plain(f"{heading}: {'; '.join(notes)}.", "dim"))
        if count := withheld[heading]:
            console.print(
                plain(f"{heading}: withheld for {counted(count, 'case')}, first {reasons[heading]}", "dim")
            )
    if cut:
        note = f"Parts of {counted(cut, 'case')} were set aside. Give one case alone to see which."
        console.print(Text(note, "dim"))
    console.print()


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
            case.append("\n  ").append(plain(f"its own ruling: {view.stated[0][1]}", "bold"))
        table.add_row(case, *map(_cell, view.targets))
    return table


def _cell(target: TargetView) -> Text:
    if target.withheld is not None:
        return Text("withheld", "yellow")
    chosen = [f"{label.label} ({percent(label.probability)})" for label in target.labels if label.predicted]
    return Text("\n").join(map(plain, chosen or ["none"]))
