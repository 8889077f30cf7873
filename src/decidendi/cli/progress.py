"""A progress bar on standard error."""

import sys
from collections.abc import Iterable, Iterator, Sized
from typing import Self, TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

Item = TypeVar("Item")


class ProgressBar:
    """Shown only on a terminal. Leaving the block, even by Ctrl-C, clears it and restores the cursor."""

    def __init__(self, description: str) -> None:
        self._description = description
        self._shown = sys.stderr.isatty()
        self._progress = Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )

    def __enter__(self) -> Self:
        if self._shown:
            self._progress.start()
        return self

    def __exit__(self, *failure: object) -> None:
        if self._shown:
            self._progress.stop()

    def track(self, items: Iterable[Item]) -> Iterator[Item]:
        task = self._progress.add_task(
            self._description, total=len(items) if isinstance(items, Sized) else None
        )
        for item in items:
            yield item
            self._progress.advance(task)
