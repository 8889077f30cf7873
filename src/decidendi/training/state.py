"""All that the training loop would need to go on from where it is."""

import math
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from decidendi.training.checkpoints import read_checkpoint, write_checkpoint
from decidendi.training.recipe import Job


@dataclass
class Position:
    epoch: int = 1
    batch: int = 0
    """The next to be learnt from."""
    best_epoch: int = 0
    best_loss: float = math.inf
    stopped: bool = False
    """For want of improvement."""


class State:
    def __init__(
        self, network: nn.Module, optimizer: torch.optim.Optimizer, job: Job, path: Path | None
    ) -> None:
        self._network, self._optimizer, self._job, self._path = network, optimizer, job, path
        self.at = Position()
        self.random = np.random.default_rng(job.seed)
        self.best: dict[str, Tensor] = {}

    def weights(self) -> dict[str, Tensor]:
        """Those that training can change. They share the network's memory."""
        named = self._network.named_parameters(remove_duplicate=False)
        frozen = {name for name, one in named if not one.requires_grad}
        return {name: one for name, one in self._network.state_dict().items() if name not in frozen}

    def save(self) -> None:
        generators = self._job.team.gather(self._generators())
        if not self._path:
            return
        arrays = _under("network", self.weights()) | _under("best", self.best)
        for index, moments in self._optimizer.state_dict()["state"].items():
            arrays |= _under(f"optimizer/{index}", moments)
        write_checkpoint(self._path, arrays, {"at": asdict(self.at), "generators": generators})

    def restore(self) -> bool:
        """Whether there was a checkpoint."""
        checkpoint = self._job.team.from_first(read_checkpoint(self._path) if self._path else None)
        if not checkpoint:
            return False
        arrays, rest = checkpoint
        self.at, self.best = Position(**rest["at"]), _within("best", arrays)
        self._network.load_state_dict(_within("network", arrays), strict=False)
        moments: dict[int, dict[str, Tensor]] = {}
        for name, array in _within("optimizer", arrays).items():
            index, moment = name.split("/")
            moments.setdefault(int(index), {})[moment] = array
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": moments})
        self._set_generators(rest["generators"][self._job.team.rank])
        return True

    def _generators(self) -> dict[str, Any]:
        bits: Any = self.random.bit_generator
        own = {
            "numpy": bits.state,
            "entropy": bits.seed_seq.entropy,
            "spawned": bits.seed_seq.n_children_spawned,
            "cpu": torch.get_rng_state().tolist(),
        }
        return own | ({"cuda": torch.cuda.get_rng_state().tolist()} if self._job.device == "cuda" else {})

    def _set_generators(self, kept: dict[str, Any]) -> None:
        seeds = np.random.SeedSequence(kept["entropy"], n_children_spawned=kept["spawned"])
        self.random = np.random.default_rng(seeds)
        self.random.bit_generator.state = kept["numpy"]
        torch.set_rng_state(torch.tensor(kept["cpu"], dtype=torch.uint8))
        if "cuda" in kept:
            torch.cuda.set_rng_state(torch.tensor(kept["cuda"], dtype=torch.uint8))


def _under(part: str, arrays: dict[str, Tensor]) -> dict[str, Tensor]:
    return {f"{part}/{name}": array for name, array in arrays.items()}


def _within(part: str, arrays: dict[str, Tensor]) -> dict[str, Tensor]:
    prefix = f"{part}/"
    return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
