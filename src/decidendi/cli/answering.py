"""The run that `predict` and `explain` share: read the inputs, answer each, write the answers."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TextIO, TypeVar

import typer

from decidendi.cli.messages import complain
from decidendi.cli.options import Format
from decidendi.cli.output import choose_format, open_output
from decidendi.cli.progress import ProgressBar
from decidendi.documents.columns import Columns
from decidendi.documents.document import Document
from decidendi.documents.reading import STANDARD_INPUT, read_inputs
from decidendi.errors import DecidendiError
from decidendi.render.formats import WRITERS
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.prediction import Prediction

Result = TypeVar("Result")
Answering = Callable[[Iterable[Document | DecidendiError]], Iterable[Prediction | DecidendiError]]


def answer_inputs(
    inputs: Sequence[str],
    answer: Answering,
    manifest: Manifest,
    format: Format | None,
    out: Path | None,
    columns: Columns,
) -> None:
    write = WRITERS[choose_format(Format, format, out)]
    results = answer(read_inputs(inputs, columns))
    write_results(inputs, results, lambda predictions, file: write(predictions, manifest, file), out)


def write_results(
    inputs: Sequence[str],
    results: Iterable[Result | DecidendiError],
    write: Callable[[Iterator[Result], TextIO], None],
    out: Path | None,
) -> None:
    """A bad document gets one line and exit status 1, and the others are still answered."""
    # A bar would garble results on the terminal, a pager's too, and text that is being typed.
    to_file = out is not None or (sys.stdout.seekable() and not sys.stdout.isatty())
    bar = ProgressBar("Reading", wanted=to_file and STANDARD_INPUT not in inputs)
    answered = failed = 0

    def good() -> Iterator[Result]:
        nonlocal answered, failed
        for result in bar.track(results):
            if isinstance(result, DecidendiError):
                failed += 1
                complain(result)
            else:
                answered += 1
                yield result

    with open_output(out, inputs) as file, bar:
        write(good(), file)
        if not answered:
            # Leaving by an exception keeps an earlier --out file as it was.
            raise typer.Exit(1) if failed else DecidendiError("the input holds no document")
    if failed:
        raise typer.Exit(1)
