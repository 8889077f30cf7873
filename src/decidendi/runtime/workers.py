"""Batches of documents are answered on every core. The work is mostly Python, so it takes processes.

They are the children of a new interpreter, which runs `worker_pool`, and not of this one. Started from here,
each would run the caller's script again, or else inherit locks that the caller's other threads hold.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any, TypeVar

from decidendi.errors import DecidendiError
from decidendi.runtime.devices import core_count

Batch = TypeVar("Batch")
Answers = TypeVar("Answers")

KILLED = "a worker was killed, perhaps for want of memory: give fewer workers"

# Fewer are answered in about the time that the workers take to start.
_FEWEST_BATCHES = 8
_AHEAD_PER_WORKER = 3
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}


def on_cores(
    start: Callable[[], Callable[[Batch], Answers]],
    here: Callable[[Batch], Answers],
    batches: Iterable[Batch],
    workers: int | None,
    threaded: bool,
) -> Iterator[Answers]:
    """The answers in order, reading only a bounded way ahead. `start` makes `here` in another process.

    What is `threaded` keeps every core, or a GPU, busy on its own, and by default gets no workers.
    """
    if workers is not None and workers < 1:
        raise DecidendiError(f"give at least one worker, not {workers}")
    workers = workers or (1 if threaded else core_count())
    batches = iter(batches)
    first = list(islice(batches, _FEWEST_BATCHES if workers > 1 else 0))
    if len(first) < _FEWEST_BATCHES:
        yield from map(here, chain(first, batches))
    else:
        yield from _in_workers((pickle.dumps(start), workers, threaded), workers, chain(first, batches))


def _in_workers(order: object, workers: int, batches: Iterable[object]) -> Iterator[Any]:
    pool = subprocess.Popen(
        [sys.executable, "-P", "-Wignore", "-m", "decidendi.runtime.worker_pool"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        # Ctrl-C reaches the terminal's whole group, and is the caller's to deal with.
        process_group=0,
    )
    assert pool.stdin
    assert pool.stdout
    pending = 0
    try:
        _send(pool.stdin, order)
        for batch in batches:
            _send(pool.stdin, pickle.dumps(batch))
            if pending < _AHEAD_PER_WORKER * workers:
                pending += 1
            else:
                yield _receive(pool.stdout)
        for _ in range(pending):
            yield _receive(pool.stdout)
        _send(pool.stdin, None)
    finally:
        pool.stdout.close()
        with suppress(OSError):
            pool.stdin.close()
        pool.wait()


def _send(pipe: IO[bytes], message: object) -> None:
    try:
        pickle.dump(message, pipe)
        pipe.flush()
    except OSError:
        raise DecidendiError(KILLED) from None


def _receive(pipe: IO[bytes]) -> Any:
    try:
        reply: bytes | Exception = pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):
        raise DecidendiError(KILLED) from None
    if isinstance(reply, Exception):
        raise reply
    return pickle.loads(reply)
