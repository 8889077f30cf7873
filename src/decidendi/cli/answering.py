"""The run that `predict`, `explain` and `extract` share: read the inputs, answer each, write the answers."""

import os
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, TextIO, TypeVar

import typer

from decidendi.cli.messages import complain, needing_extra, say
from decidendi.cli.options import Where
from decidendi.cli.output import open_output
from decidendi.documents.atomic import is_stream
from decidendi.documents.batches import in_batches
from decidendi.documents.columns import Columns
from decidendi.documents.reading import STANDARD_INPUT, read_items
from decidendi.engines.tasks import RECORD_FORMATS, Answerer, Answers, Engine, Task
from decidendi.errors import DecidendiError
from decidendi.runtime.workers import on_cores

Result = TypeVar("Result")

_SECONDS_BETWEEN_COUNTS = 60
_FEWEST_PASTED_WORDS = 8

# Read when NumPy is imported. Its products here are small: threads would slow the start, and could make
# this process round otherwise than a worker.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def answer_inputs(
    inputs: Sequence[str], columns: Columns, task: Task, where: Where, out: Path | None
) -> None:
    here = task.open()
    engine, batches = _engine(task, here, where), in_batches(read_items(inputs, columns))

    def write(answers: Callable[[], Iterable[Answers]], draft: Path | None = None) -> None:
        # Closed here, so that no worker is left to run on after a failure.
        with closing(one for batch in answers() for one in batch) as results:
            write_results(inputs, results, here.write, out, draft)

    if out is None or here.format not in RECORD_FORMATS or is_stream(out):
        write(partial(engine, batches))
        return
    from importlib.metadata import version

    from decidendi.engines.journal import open_journal

    target = Path(os.path.realpath(out))
    kept, draft = (target.with_name(f".{target.name}.{suffix}") for suffix in ("resume", "part"))
    with open_journal(kept, f"{version('decidendi')} {task} {here.model}", out) as journal:
        write(partial(journal.resume, batches, engine, say), draft)


def _engine(task: Task, here: Answerer, where: Where) -> Engine:
    if not where.on_ray:
        return partial(on_cores, task.open, here, workers=where.workers, threaded=here.threaded)
    from decidendi.engines.cluster import import_ray, on_ray

    with needing_extra("ray"):
        import_ray(where.ray_address)
    return partial(on_ray, task, where.ray_address, where.workers)


def write_results(
    inputs: Sequence[str],
    results: Iterable[Result | DecidendiError],
    write: Callable[[Iterator[Result], TextIO], None],
    out: Path | None,
    draft: Path | None = None,
) -> None:
    """A bad document gets one line and exit status 1, and the others are still answered."""
    if any(map(_is_pasted, inputs)):
        # Not quoted back, as a missing file's name would be.
        raise DecidendiError("an INPUT names a file or folder. To paste a text, give - in its place")
    typed = STANDARD_INPUT in inputs and sys.stdin and sys.stdin.isatty()
    if typed:
        say(f"Paste the text, then press Enter and {'Ctrl-Z, Enter' if os.name == 'nt' else 'Ctrl-D'}.")
    # Progress would garble results on the terminal, a pager's too, and text that is being typed.
    to_file = out is not None or (sys.stdout.seekable() and not sys.stdout.isatty())
    shown = to_file and not typed
    answered = failed = 0

    def good() -> Generator[Result, None, None]:
        nonlocal answered, failed
        for result in _tracked(results) if shown else results:
            if isinstance(result, DecidendiError):
                failed += 1
                complain(result)
            else:
                answered += 1
                yield result

    with open_output(out, inputs, draft) as file, closing(good()) as answers:
        write(answers, file)
        if not answered:
            # Leaving by an exception keeps an earlier --out file as it was.
            raise typer.Exit(1) if failed else DecidendiError("the input holds no document")
    if out and sys.stderr.isatty():
        from decidendi.render.wording import counted

        say(f"Wrote {counted(answered, 'case')} to {out}." + f" {failed:,} could not be read." * bool(failed))
    if failed:
        raise typer.Exit(1)


def _is_pasted(name: str) -> bool:
    """Whether an input is a case's own words, and not a file that is missing."""
    has_suffix = os.path.splitext(name)[1][1:].isalnum()  # noqa: PTH122
    return len(name.split()) >= _FEWEST_PASTED_WORDS and not has_suffix and not os.path.lexists(name)


def _tracked(results: Iterable[Any]) -> Iterator[Any]:
    """With a bar on a terminal, and in a log with a line now and then."""
    if sys.stderr.isatty():
        from decidendi.cli.progress import ProgressBar

        with ProgressBar("Reading") as bar:
            yield from bar.track(results)
        return
    said = time.monotonic()
    for count, result in enumerate(results, 1):
        yield result
        if time.monotonic() - said >= _SECONDS_BETWEEN_COUNTS:
            say(f"{count:,} documents read.")
            said = time.monotonic()
