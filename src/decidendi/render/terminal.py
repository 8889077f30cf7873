"""Predictions as terminal text, each case in full."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TextIO

from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from decidendi.explain.explanation import Passage
from decidendi.render.console import open_console, plain
from decidendi.render.listing import print_listing
from decidendi.render.printable import one_line
from decidendi.render.view import CaseView, LabelView, PassagesView, TargetView, view_case
from decidendi.render.wording import counted, percent
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.prediction import Prediction

MOST_IN_FULL = 3
"""More cases than this are listed a row each, unless they have passages."""


def write_table(predictions: Iterable[Prediction], manifest: Manifest, file: TextIO) -> None:
    print_predictions(predictions, manifest, open_console(file))


def print_predictions(predictions: Iterable[Prediction], manifest: Manifest, console: Console) -> None:
    views = (view_case(prediction, manifest) for prediction in predictions)
    first = list(islice(views, MOST_IN_FULL + 1))
    if len(first) > MOST_IN_FULL and not any(view.passages for view in first):
        print_listing(chain(first, views), console)
    else:
        key: set[str] = set()
        for view in chain(first, views):
            console.print(Group(*_case(view, bar=20 if console.width >= 80 else 5)))
            key.update(_key(view))
        for line in sorted(key):
            console.print(line, style="dim")
    if first and manifest.notice:
        console.print(plain(manifest.notice, "italic"))


def _case(view: CaseView, bar: int) -> Iterator[RenderableType]:
    yield plain(view.id, "bold")
    yield Rule(style="dim")
    if view.stated:
        yield Text("The document states its own ruling, which the model did not read", "bold")
        stated = Table.grid(padding=(0, 2), pad_edge=True)
        for name, value in view.stated:
            stated.add_row(plain(name), plain(value))
        yield stated
        yield Text()
    for target in view.targets:
        yield plain(target.heading, "bold")
        yield _target(target, bar)
        yield Text()
    if view.passages:
        yield from _passages(view.passages)
    read = f"Read {counted(view.words, 'word')}."
    yield plain(f"{read} Set aside: {', '.join(view.set_aside)}." if view.set_aside else read, "dim")
    yield Text()


def _target(target: TargetView, bar: int) -> Table:
    if target.withheld is not None:
        table = Table.grid(Column(width=1), Column(), padding=(0, 1))
        table.add_row("", plain(f"Withheld ({target.withheld})", "yellow"))
        return table
    table = Table.grid(
        Column(width=1),
        Column(ratio=1),
        Column(width=bar),
        Column(width=4, justify="right"),
        Column(width=15),
        padding=(0, 1),
        expand=True,
    )
    if not any(label.predicted for label in target.labels):
        table.add_row("", "None is predicted. The nearest:")
    for label in target.labels:
        style = "bold" if label.predicted else ""
        table.add_row(
            Text("●" if label.predicted else "", "cyan"),
            plain(label.description),
            _bar(label, bar),
            Text(percent(label.probability), style),
            Text(f" base rate {percent(label.base_rate):>4}", "dim"),
        )
    return table


def _bar(label: LabelView, width: int) -> Text:
    filled = round(width * label.probability)
    return Text.assemble(
        ("▆" * filled, "cyan" if label.predicted else "dim"), ("·" * (width - filled), "dim")
    )


def _passages(view: PassagesView) -> Iterator[RenderableType]:
    for side, passages, colour in (("for", view.supporting, "cyan"), ("against", view.opposing, "magenta")):
        if passages:
            yield plain(f"Passages that count {side} {view.subject}", "bold")
            yield _quotations(passages, "§" if view.numbered else "¶", colour)
            yield Text()


def _key(view: CaseView) -> Iterator[str]:
    if any(target.labels for target in view.targets):
        yield "A base rate is how often the label held in past cases. ● marks a prediction."
    if view.passages:
        yield (
            "§ is the case's own paragraph number."
            if view.passages.numbered
            else "¶ counts paragraphs from the top."
        )
        yield "A passage's figure is its weight in the model (log-odds), not in law."


def _quotations(passages: Sequence[Passage], sign: str, colour: str) -> Table:
    table = Table.grid(
        Column(width=1),
        Column(min_width=5, no_wrap=True),
        Column(ratio=1, overflow="fold"),
        Column(width=6, justify="right"),
        padding=(0, 1),
        expand=True,
    )
    for passage in passages:
        places = ((sign, passage.paragraph), ("p.", passage.page))
        table.add_row(
            "",
            Text(", ".join(f"{mark} {number}" for mark, number in places if number is not None), colour),
            Text(f"“{one_line(passage.text)}”"),
            Text(f"{passage.weight:+.2f}", colour),
        )
    return table
