"""The program that `workers` starts: batches come on standard input, and answers leave in the same order.

On Linux it opens the model and then forks, so that its workers share one copy of the model and the libraries.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import IO, Any

from decidendi.documents.document import Document
from decidendi.errors import DecidendiError
from decidendi.runtime.workers import KILLED

# Answering it loads all that is loaded at first use.
_TRIAL = Document("The applicant’s appeal was heard by the court. " * 50)


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    start, workers, threaded = pickle.load(requests)
    # Neither threads nor a GPU survive a fork, and on macOS nor do the system's own libraries.
    shared = sys.platform == "linux" and not threaded
    if shared:
        # A worker will meet the same fault, and report it.
        with suppress(Exception):
            _started(start)([_TRIAL])
        # Or else each worker's collector would write to every object, and so copy it.
        gc.freeze()
    context = multiprocessing.get_context("fork" if shared else "spawn")
    pool, writer = ProcessPoolExecutor(workers, context, _start_worker), ThreadPoolExecutor(1)
    while batch := pickle.load(requests):
        # The first batch forks every worker, before any thread is running.
        writer.submit(_reply, pool.submit(_answer, start, batch), replies)


@cache
def _started(start: bytes) -> Callable[[Any], object]:
    answer: Callable[[Any], object] = pickle.loads(start)()
    return answer


def _answer(start: bytes, batch: bytes) -> bytes:
    return pickle.dumps(_started(start)(pickle.loads(batch)))


def _reply(answers: Future[bytes], replies: IO[bytes]) -> None:
    error = answers.exception()
    reply = DecidendiError(KILLED) if isinstance(error, BrokenExecutor) else error or answers.result()
    pickle.dump(reply, replies)
    replies.flush()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    # Whatever a library prints must not come among the replies.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # The caller may stop at any time, and learns of a dead worker from a reply or from the closed pipe.
    with suppress(EOFError, pickle.UnpicklingError, BrokenExecutor):
        serve(sys.stdin.buffer, replies)
    # An orderly shutdown would wait for answers that nobody wants.
    for worker in multiprocessing.active_children():
        worker.kill()
        worker.join()
    os._exit(0)


if __name__ == "__main__":
    main()
