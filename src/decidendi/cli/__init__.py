"""The `decidendi` command. A command imports the library when it runs, so that `--help` is instant."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from decidendi.cli import audit, corpus, evaluate, explain, extract, index, predict, serve, similar, train
from decidendi.cli.messages import without_tracebacks

# Plain help, since rich takes as long to import as all the rest.
app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(predict.predict)
app.command()(explain.explain)
app.command()(extract.extract)
app.command()(train.train)
app.command()(evaluate.evaluate)
app.command()(audit.audit)
app.command()(index.index)
app.command()(similar.similar)
app.command()(serve.serve)
app.add_typer(corpus.app, name="corpus")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"decidendi {version('decidendi')}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Read a whole court case, predict its outcome and cite the passages behind the prediction."""


def main(arguments: Sequence[str] | None = None) -> None:
    if sys.stdout is None:
        sys.exit("decidendi: standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # Python would spend a tenth of a short run collecting what the system is about to take back.
    atexit.register(gc.freeze)
    with without_tracebacks():
        app(arguments, prog_name="decidendi")
