"""How an entrant is timed, in a process of its own. Both environments import this, so it needs only torch."""

import gc
import json
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

Kind = Literal["defaults", "tuned", "frozen"]
"""`frozen` trains the last layer alone. In training, the other two train every layer."""
Run = Callable[[list[str]], Any]
"""Does the work on some texts. In prediction it returns the probability of each one's second label."""

WINDOW, OVERLAP = 512, 51
ROOM = WINDOW - 2
STRIDE = ROOM - OVERLAP


@dataclass(frozen=True)
class Work:
    part: str
    device: str
    threads: int
    folder: str
    """Holds the checkpoint in each entrant's format."""
    texts: list[str]
    """A sentence a line."""
    warm_up: list[str]
    examples: list[dict[str, str]] = field(default_factory=list)
    """What a light model learns from before it is timed."""
    ablations: int | None = None
    """How many of them Captum runs, if not all."""

    @property
    def checkpoint(self) -> str:
        return str(Path(self.folder, "transformers"))


@dataclass(frozen=True)
class Setting:
    name: str
    kind: Kind
    load: Callable[[], Run]
    """Not timed."""
    share: float = 1.0
    """How much of the work one run does: 4 for four epochs, or a fraction for a few of the ablations."""


@dataclass(frozen=True)
class Result:
    entrant: str
    setting: str
    kind: Kind
    seconds: float | None = None
    """For the whole work, once."""
    probabilities: list[float] | None = None
    failure: str = ""


class NotRunError(Exception):
    """Its message says why."""


def enter(entrant: str, **parts: Callable[[Work], Iterable[Setting]]) -> None:
    """The main function of an entrant, which is given a file of work and a file for its results."""
    work = Work(**json.loads(Path(sys.argv[1]).read_bytes()))
    for setting in parts[work.part](work):
        try:
            outcome = _measure(setting, work)
        except NotRunError as error:
            outcome = {"failure": str(error)}
        except Exception as error:
            cause = str(error).strip().partition("\n")[0][:200]
            outcome = {"failure": f"{type(error).__name__}: {cause}"}
        with Path(sys.argv[2]).open("a", encoding="utf-8") as file:
            print(json.dumps(asdict(Result(entrant, setting.name, setting.kind, **outcome))), file=file)
        gc.collect()


def _measure(setting: Setting, work: Work) -> dict[str, Any]:
    run = setting.load()
    run(work.warm_up)
    start = _clock(work.device)
    returned = run(work.texts)
    seconds = (_clock(work.device) - start) / setting.share
    return {"seconds": seconds, "probabilities": [*map(float, returned)] if work.part == "predict" else None}


def _clock(device: str) -> float:
    if device == "cuda":
        import torch

        torch.cuda.synchronize()
    return time.perf_counter()
