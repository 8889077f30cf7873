"""Tables of figures as plain strings, which the terminal and HTML both draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.table import Table

from decidendi.render.console import plain


@dataclass(frozen=True)
class Grid:
    """The first column names the rows, and the others hold figures."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""

    def __rich__(self) -> Table:
        table = Table(box=box.SIMPLE_HEAD, border_style="dim", collapse_padding=True, show_edge=False)
        for place, name in enumerate(self.columns):
            table.add_column(plain(name), justify="right" if place else "left", overflow="fold")
        for row in self.rows:
            table.add_row(*map(plain, row))
        return table
