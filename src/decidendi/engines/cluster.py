"""Batches are answered on Ray Data. This process reads and writes, so workers need no input file."""

import logging
import os
import pickle
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import islice
from typing import Any
from unittest.mock import patch

from decidendi.engines.tasks import Answerer, Answers, Batch, Task
from decidendi.errors import DecidendiError
from decidendi.runtime.devices import core_count

# A dataset cannot be fed from a stream, so the input goes in rounds, each a dataset.
_ROUND_BATCHES_PER_CORE = 64
_ROUND_BYTES = 1 << 30
_LOCAL_STORE_BYTES = 200 << 20
# Ray reads these as it is imported.
_QUIET = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_DATA_DISABLE_PROGRESS_BARS": "1"}
# Despite its name, on every system this makes Ray take the loopback address and look for no other.
_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


def import_ray(address: str | None) -> None:
    here = not address or address.startswith(("127.0.0.1:", "localhost:"))
    os.environ.update(_QUIET | (_LOOPBACK if here else {}))
    import ray.data  # noqa: F401


def on_ray(
    task: Task, address: str | None, workers: int | None, batches: Iterable[Batch]
) -> Iterator[Answers]:
    """At `address`, or else on a Ray of its own with `workers` cores. Call `import_ray` first."""
    import ray.data
    from ray.exceptions import RayError

    rows = ({"batch": pickle.dumps(batch)} for batch in batches)
    with _connected(address, workers):
        try:
            while round := _round(rows, int(ray.cluster_resources().get("CPU", 1))):
                dataset = ray.data.from_items(round, override_num_blocks=len(round))
                most = ray.data.TaskPoolStrategy(size=workers and min(workers, len(round)))
                for row in dataset.map(partial(_answer, task=task), compute=most).iter_rows():
                    answers: Answers | DecidendiError = pickle.loads(row["answers"])
                    if isinstance(answers, DecidendiError):
                        raise answers
                    yield answers
        except RayError as error:
            raise DecidendiError(
                f"Ray failed ({type(error).__name__}): see its logs, and that every node has decidendi"
            ) from error


def _round(rows: Iterator[dict[str, bytes]], cores: int) -> list[dict[str, bytes]]:
    round, size = [], 0
    for row in islice(rows, _ROUND_BATCHES_PER_CORE * max(cores, 1)):
        round.append(row)
        if (size := size + len(row["batch"])) >= _ROUND_BYTES:
            break
    return round


def _answer(row: dict[str, Any], task: Task) -> dict[str, bytes]:
    """Never raises, since Ray would log the row and the message, and either may quote a case."""
    answers: Answers | DecidendiError
    try:
        answers = _opened(task)(pickle.loads(row["batch"]))
    except DecidendiError as error:
        answers = error
    except Exception as error:
        answers = DecidendiError(f"unexpected {type(error).__name__} on Ray: try without --engine ray")
    return {"answers": pickle.dumps(answers)}


@lru_cache(maxsize=1)
def _opened(task: Task) -> Answerer:
    return task.open()


@contextmanager
def _connected(address: str | None, workers: int | None) -> Iterator[None]:
    import ray.data

    quiet: dict[str, Any] = {"logging_level": logging.CRITICAL, "log_to_driver": False}
    try:
        if address:
            ray.init(address, **quiet)
        else:
            # Even with the dashboard and the statistics off, Ray starts the dashboard's process, whose
            # one job is then to ask the clouds' metadata addresses where it runs. No option stops it.
            with patch("ray._private.services.start_api_server", return_value=("", None)):
                ray.init(
                    "local",
                    num_cpus=workers or core_count(),
                    num_gpus=0,
                    # Ray asks a metadata address about any TPU that it finds.
                    resources={"TPU": 0},
                    object_store_memory=_LOCAL_STORE_BYTES,
                    include_dashboard=False,
                    **quiet,
                )
    except (OSError, ValueError, RuntimeError) as error:
        what = f"cannot join the Ray at {address}" if address else "cannot start Ray"
        raise DecidendiError(f"{what}: {str(error).partition(chr(10))[0]}") from error
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    ray.data.DataContext.get_current().execution_options.preserve_order = True
    try:
        yield
    finally:
        ray.shutdown()
