"""The one training loop, for every recipe that has a network."""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor, nn

from decidendi.training.loss import cross_entropy, label_tensors
from decidendi.training.recipe import Job


class Learner(Protocol):
    """A network with its data."""

    @property
    def network(self) -> nn.Module: ...

    def __len__(self) -> int:
        """How many things there are to learn from: documents, or windows."""

    def parameter_groups(self) -> list[dict[str, Any]]:
        """For AdamW, each with its peak learning rate."""

    def backward(self, batch: Sequence[int], random: np.random.Generator) -> None:
        """Add the gradient of the batch's mean loss."""

    def validation_scores(self) -> Tensor:
        """[validation cases, columns]."""


@dataclass(frozen=True)
class Schedule:
    """The learning rate rises briefly, then falls to zero at the end of the last epoch."""

    epochs: int
    batch_size: int
    patience: int
    stop_after: int | None = None
    """The epoch to keep, where an earlier run has chosen it."""
    clip: float | None = None
    """The greatest norm of a step's gradient."""


def enough_epochs(usual: int, items: int, batch_size: int, fewest_steps: int = 240) -> int:
    """More than usual where a small corpus would make too few steps."""
    return max(usual, math.ceil(fewest_steps / math.ceil(items / batch_size)))


def run_epochs(learner: Learner, schedule: Schedule, job: Job) -> int:
    """Train, and leave the network as it was after its best epoch on validation. Returns that epoch."""
    network = learner.network
    batches = math.ceil(len(learner) / schedule.batch_size)
    steps = schedule.epochs * batches
    optimizer = torch.optim.AdamW(learner.parameter_groups(), fused=True)
    rate = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.05 * steps + 1), (steps - step) / (0.95 * steps), 1)
    )
    best_loss, best_epoch, best_state = math.inf, 0, None
    for epoch in range(1, (schedule.stop_after or schedule.epochs) + 1):
        random = np.random.default_rng([job.seed, epoch])
        torch.manual_seed(int(random.integers(2**31)))
        network.train()
        order = np.array_split(random.permutation(len(learner)), batches)
        for batch in job.progress.track(order, f"Epoch {epoch} of {schedule.epochs}"):
            learner.backward(batch.tolist(), random)
            if schedule.clip:
                nn.utils.clip_grad_norm_(network.parameters(), schedule.clip)
            optimizer.step()
            rate.step()
            optimizer.zero_grad()
        network.eval()
        if schedule.stop_after or not len(job.validation):
            job.progress.note(f"Epoch {epoch} of {schedule.epochs}")
            best_epoch = epoch
            continue
        with torch.no_grad():
            loss = cross_entropy(
                job.targets, learner.validation_scores(), *label_tensors(job.validation)
            ).item()
        job.progress.note(
            f"Epoch {epoch} of {schedule.epochs}: validation loss {loss / len(job.validation):.4f}"
        )
        if loss < best_loss:
            best_loss, best_epoch, best_state = loss, epoch, copy.deepcopy(network.state_dict())
        elif epoch - best_epoch >= schedule.patience:
            break
    if best_state:
        network.load_state_dict(best_state)
    return best_epoch
