"""Batches are answered on this machine's cores. The work is mostly Python, so it takes processes."""

import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from decidendi.engines.tasks import Answerer, Answers, Batch, Task, answer_in_worker
from decidendi.errors import DecidendiError
from decidendi.runtime.devices import core_count

# Fewer are answered in about the time that a worker takes to start.
_FEWEST_BATCHES = 8
_AHEAD_PER_WORKER = 4


def on_cores(task: Task, here: Answerer, workers: int | None, batches: Iterable[Batch]) -> Iterator[Answers]:
    workers = workers or (1 if here.threaded else core_count())
    batches = iter(batches)
    first = list(islice(batches, _FEWEST_BATCHES if workers > 1 else 0))
    if len(first) < _FEWEST_BATCHES:
        yield from map(here, chain(first, batches))
    else:
        yield from _in_workers(task, workers, chain(first, batches))


def _in_workers(task: Task, workers: int, batches: Iterable[Batch]) -> Iterator[Answers]:
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # A fork would inherit locks that other threads hold.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=_start_worker)
    pending: deque[Future[Answers]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(answer_in_worker, task, batch))
            if len(pending) >= _AHEAD_PER_WORKER * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise DecidendiError(
            "a worker was killed, perhaps for want of memory: give fewer --workers"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    # Ctrl-C reaches every process of the terminal, and is the parent's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(OMP_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
