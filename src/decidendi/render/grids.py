"""Tables of figures as plain strings, which the terminal, HTML and Markdown all draw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console, Group
from rich.table import Table

from decidendi.render.console import plain


@dataclass(frozen=True)
class Grid:
    """The first column names the rows, and the others hold figures."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""

    def __rich__(self) -> Group:
        table = Table(box=box.SIMPLE_HEAD, border_style="dim", collapse_padding=True, show_edge=False)
        for place, name in enumerate(self.columns):
            table.add_column(plain(name), justify="right" if place else "left", overflow="fold")
        for row in self.rows:
            table.add_row(*map(plain, row))
        return Group(table, plain(self.caption, "dim")) if self.caption else Group(table)


def print_grids(grids: Iterable[Grid], console: Console) -> None:
    for grid in grids:
        console.print()
        console.print(grid)


def figure(value: float | None, interval: tuple[float, float] | None = None) -> str:
    if value is None:
        return "–"
    return f"{value:.3f} ({interval[0]:.3f}–{interval[1]:.3f})" if interval else f"{value:.3f}"
