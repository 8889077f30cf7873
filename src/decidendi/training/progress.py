"""Progress bars and notes, on standard error."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track

Item = TypeVar("Item")


class Progress:
    def __init__(self, shown: bool) -> None:
        self._console = Console(stderr=True, quiet=not shown, markup=False, highlight=False, soft_wrap=True)

    def track(self, items: Iterable[Item], what: str, total: int | None = None) -> Iterable[Item]:
        if self._console.quiet or not (self._console.is_terminal or self._console.is_jupyter):
            return items
        return track(items, what, total=total, console=self._console, transient=True)

    def note(self, line: str) -> None:
        self._console.print(line)
