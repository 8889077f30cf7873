"""The processes that `accelerate launch` starts, which share each batch between them."""

import atexit
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

import torch
from torch import Tensor, distributed, nn

Value = TypeVar("Value")


@dataclass(frozen=True)
class Team:
    """Every process must make the same calls in the same order. By default, one process alone."""

    rank: int = 0
    size: int = 1

    @property
    def is_first(self) -> bool:
        """The first process reports, keeps the checkpoints and writes the model."""
        return self.rank == 0

    def gather(self, value: Value) -> list[Value]:
        """Each process's value, by rank."""
        values = [value] * self.size
        if self.size > 1:
            distributed.all_gather_object(values, value)
        return values

    def from_first(self, value: Value) -> Value:
        box = [value]
        if self.size > 1:
            distributed.broadcast_object_list(box, src=0)
        return box[0]

    def copy_from_first(self, tensors: Iterable[Tensor]) -> None:
        if self.size > 1:
            for tensor in tensors:
                distributed.broadcast(tensor, src=0)

    def sum_gradients(self, network: nn.Module, share: float) -> None:
        """Each process holds the mean gradient of its `share` of a batch, and is left with the whole batch's.

        Not DistributedDataParallel, whose hooks miss a gradient that a learner sets by hand.
        """
        if self.size == 1:
            return
        learning = [one for one in network.parameters() if one.requires_grad]
        present = learning[0].new_tensor([one.grad is not None for one in learning])
        parts = [one.new_zeros(one.numel()) if one.grad is None else one.grad.flatten() for one in learning]
        total = torch.cat([*parts, present]).mul_(share)
        distributed.all_reduce(total)
        *sums, present = torch.split(total, [*map(len, parts), len(learning)])
        # A weight that no process used keeps no gradient, or AdamW would decay it.
        for parameter, gradient, used in zip(learning, sums, present.tolist(), strict=True):
            parameter.grad = gradient.view_as(parameter) if used else None


def launched_together() -> bool:
    return int(os.environ.get("WORLD_SIZE") or 1) > 1


def join_team(device: str) -> Team:
    """Meet the other processes, if there are any. With GPUs, `cuda` then means this process's own."""
    if not launched_together():
        return Team()
    from accelerate import PartialState

    state: Any = PartialState(cpu=device == "cpu")
    atexit.register(state.destroy_process_group)
    return Team(state.process_index, state.num_processes)
