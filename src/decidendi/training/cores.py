"""One task to each core, for work too small to gain from torch's own threads."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

import torch


@contextmanager
def single_threaded_cores() -> Iterator[Executor]:
    count = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with ThreadPoolExecutor(count, initializer=torch.set_num_threads, initargs=(1,)) as cores:
            yield cores
    finally:
        torch.set_num_threads(count)
