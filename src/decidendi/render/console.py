"""The few pieces of rich that all terminal output is built from."""

from typing import TextIO

from rich.console import Console
from rich.text import Text

from decidendi.render.printable import one_line

WIDEST = 100
"""Longer lines of prose are hard to read."""


def open_console(file: TextIO) -> Console:
    console = Console(file=file, markup=False, emoji=False, highlight=False)
    console.width = min(console.width, WIDEST) if console.is_terminal else WIDEST
    return console


def plain(text: str, style: str = "") -> Text:
    """Text from a case, a file name or a model folder, which can neither style nor command the terminal."""
    return Text(one_line(text), style, overflow="fold")
