"""Where results go, and in which format."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TextIO, TypeVar

from decidendi.errors import DecidendiError

AnyFormat = TypeVar("AnyFormat", bound=StrEnum)


def choose_format(formats: type[AnyFormat], asked: AnyFormat | None, out: Path | None) -> AnyFormat:
    """The format that was asked for, else the one that the file's suffix names, else a table."""
    if asked:
        return asked
    if out is None:
        return formats("table")
    by_suffix = {".txt" if format == "table" else f".{format}": format for format in formats}
    # A submission is a CSV file, so no suffix names it.
    by_suffix.pop(".legaleval", None)
    if out.suffix.lower() not in by_suffix:
        raise DecidendiError(f"{out}: end the name in one of {', '.join(by_suffix)}, or give --format")
    return by_suffix[out.suffix.lower()]


def check_second_file(path: Path | None, suffixes: Iterable[str], out: Path | None) -> None:
    """A report or a plot is written beside the results, in the format that its suffix names."""
    if path and path.suffix.lower() not in suffixes:
        raise DecidendiError(f"{path}: end the name in {' or '.join(suffixes)}")
    if path and out and path.resolve() == out.resolve():
        raise DecidendiError(f"{path}: is also given as --out, and one would replace the other")


@contextmanager
def open_output(
    out: Path | None, inputs: Iterable[str | Path], draft: Path | None = None
) -> Iterator[TextIO]:
    """Standard output, or a file that appears only once it is whole and never replaces an input."""
    if out is None:
        yield sys.stdout
        return
    from decidendi.documents.atomic import atomic_write

    if out.exists():
        for source in map(Path, inputs):
            if source.exists() and (out.samefile(source) or out.resolve().is_relative_to(source.resolve())):
                raise DecidendiError(f"{out}: is among the inputs and would be lost: give another --out")
    with atomic_write(out, draft=draft) as file:
        yield file
