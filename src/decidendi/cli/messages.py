"""Messages and failures, which go to standard error."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from decidendi.errors import DecidendiError

DEBUG = "DECIDENDI_DEBUG"


def say(message: str) -> None:
    from decidendi.render.printable import one_line

    print(one_line(message), file=sys.stderr)


def complain(cause: object) -> None:
    say(f"decidendi: {cause}")


@contextmanager
def without_tracebacks() -> Iterator[None]:
    """Turns a failure into one line and exit status 1. typer has already dealt with Ctrl-C."""
    try:
        try:
            yield
        finally:
            # A short result meets a closed pipe or a full disk only now.
            sys.stdout.flush()
    except Exception as error:
        if os.environ.get(DEBUG):
            raise
        if not isinstance(error, BrokenPipeError):
            complain(_cause(error))
        _abandon_output()
        sys.exit(1)


def _cause(error: Exception) -> str:
    if isinstance(error, DecidendiError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    # Another library's message may quote the case.
    return f"unexpected {type(error).__name__}. Run again with {DEBUG}=1 to see where."


def _abandon_output() -> None:
    """Python flushes once more as it exits, and would report the same failure at length."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def check_plots() -> None:
    """Call this before the work whose result is to be drawn."""
    with needing_extra("train"):
        import_module("matplotlib")


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Turns a missing package into the line that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package in ("", "decidendi"):
            raise
        raise DecidendiError(
            f"this command needs the '{extra}' extra ({package} is missing). "
            f'In your checkout of decidendi, run: pip install ".[{extra}]"'
        ) from error
