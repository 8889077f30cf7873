"""The one training loop, for every recipe that has a network."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from decidendi.training.checkpoints import SUFFIX
from decidendi.training.loss import cross_entropy, label_tensors
from decidendi.training.recipe import Job
from decidendi.training.state import State

SECONDS_WITHIN_EPOCH = 180
"""Between checkpoints."""
SECONDS_AFTER_EPOCH = 10
"""An epoch ends in a checkpoint, unless the last is as recent as this: a small corpus makes many epochs."""
_FEWEST_STEPS = 240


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


def enough_epochs(usual: int, items: int, batch_size: int) -> int:
    """More than usual where a small corpus would make too few steps."""
    return max(usual, math.ceil(_FEWEST_STEPS / math.ceil(items / batch_size)))


def run_epochs(learner: Learner, schedule: Schedule, job: Job) -> int:
    """Train, and leave the network as it was after its best epoch on validation. Returns that epoch.

    A run that goes on from a checkpoint ends with the same weights as one that was never stopped.
    """
    return _Run(learner, schedule, job).finish()


class _Run:
    def __init__(self, learner: Learner, schedule: Schedule, job: Job) -> None:
        self._learner, self._schedule, self._job = learner, schedule, job
        self._batches = math.ceil(len(learner) / schedule.batch_size)
        self._optimizer = torch.optim.AdamW(learner.parameter_groups(), fused=True)
        self._peaks = [group["lr"] for group in self._optimizer.param_groups]
        path = job.checkpoints / f"{type(learner).__name__}{SUFFIX}" if job.checkpoints else None
        self._state = State(learner.network, self._optimizer, job, path)
        self._saved = time.monotonic()

    def finish(self) -> int:
        job, state, network = self._job, self._state, self._learner.network
        job.team.copy_from_first(network.state_dict().values())
        if state.restore():
            steps = (state.at.epoch - 1) * self._batches + state.at.batch
            job.progress.note(f"Resuming from the checkpoint after {steps:,} steps.")
        at = state.at
        while at.epoch <= (self._schedule.stop_after or self._schedule.epochs) and not at.stopped:
            title = f"Epoch {at.epoch} of {self._schedule.epochs}"
            network.train()
            for batch in job.progress.track(self._rest_of_epoch(), title):
                self._step(batch.tolist())
                at.batch += 1
                self._save_after(SECONDS_WITHIN_EPOCH)
            network.eval()
            job.progress.note(title + self._validate())
            at.epoch, at.batch = at.epoch + 1, 0
            self._save_after(SECONDS_AFTER_EPOCH)
        network.eval().load_state_dict(state.best, strict=False)
        return at.best_epoch

    def _rest_of_epoch(self) -> list[NDArray[np.int64]]:
        state, rank = self._state, self._job.team.rank
        random = np.random.default_rng([self._job.seed, state.at.epoch])
        seed, order = int(random.integers(2**31)), random.permutation(len(self._learner))
        # In the middle of an epoch, the checkpoint has set the generators.
        if state.at.batch == 0:
            torch.manual_seed(seed + rank)
            state.random = np.random.default_rng([seed, rank]) if rank else random
        return np.array_split(order, self._batches)[state.at.batch :]

    def _step(self, batch: list[int]) -> None:
        team, at, network = self._job.team, self._state.at, self._learner.network
        if share := batch[team.rank :: team.size]:
            self._learner.backward(share, self._state.random)
        team.sum_gradients(network, len(share) / len(batch))
        if self._schedule.clip:
            nn.utils.clip_grad_norm_(network.parameters(), self._schedule.clip)
        step, steps = (at.epoch - 1) * self._batches + at.batch, self._schedule.epochs * self._batches
        rate = min((step + 1) / (0.05 * steps + 1), (steps - step) / (0.95 * steps), 1)
        for group, peak in zip(self._optimizer.param_groups, self._peaks, strict=True):
            group["lr"] = peak * rate
        self._optimizer.step()
        self._optimizer.zero_grad()

    def _validate(self) -> str:
        """Keep the epoch if it is the best, or else see whether to stop. Returns what there is to report."""
        job, state, at = self._job, self._state, self._state.at
        if self._schedule.stop_after or not len(job.validation):
            at.best_epoch = at.epoch
            return ""
        with torch.no_grad():
            scores = self._learner.validation_scores()
        # One process's figure, so that a difference in rounding cannot part them.
        loss = job.team.from_first(cross_entropy(job.targets, scores, *label_tensors(job.validation)).item())
        if loss < at.best_loss:
            at.best_loss, at.best_epoch = loss, at.epoch
            state.best = {name: one.clone() for name, one in state.weights().items()}
        else:
            at.stopped = at.epoch - at.best_epoch >= self._schedule.patience
        return f": validation loss {loss / len(job.validation):.4f}"

    def _save_after(self, seconds: float) -> None:
        if self._job.team.from_first(time.monotonic() - self._saved >= seconds):
            self._state.save()
            self._saved = time.monotonic()
