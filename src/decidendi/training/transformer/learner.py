"""How an encoder learns from windows: through their pooling, or from each with its document's labels."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torch.utils.checkpoint import checkpoint

from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.windows import Layout
from decidendi.training.loss import cross_entropy, label_tensors, prior_scores
from decidendi.training.recipe import Job
from decidendi.training.shelf import Shelf
from decidendi.training.transformer.encoder import WindowEncoder
from decidendi.training.transformer.frozen import FEWEST_TOKENS_FOR_INT8, FrozenLayers
from decidendi.training.transformer.packing import Packing
from decidendi.training.transformer.passes import (
    encoder_inputs,
    in_passes,
    padded_lengths,
    pass_tokens,
    plan_passes,
)
from decidendi.training.transformer.pooling import Pooling
from decidendi.training.transformer.precision import mixed_precision, send, working_memory
from decidendi.training.transformer.settings import WindowSettings

Window = Ints | Floats
"""Its token ids or, where the frozen layers have been run apart, their output."""

_MOST_CACHED_BYTES = 8 << 30
# What the backward pass keeps of one token in one layer, for each unit of the encoder's width.
_ACTIVATION_BYTES = 80
_READ_AT_ONCE, _VALIDATED_AT_ONCE = 8, 32
_SAMPLED_WINDOWS = 16


class WindowLearner:
    def __init__(
        self,
        job: Job,
        settings: WindowSettings,
        encoder: WindowEncoder,
        layout: Layout,
        train: Shelf[list[Ints]],
        validation: Shelf[list[Ints]],
    ) -> None:
        self._job, self._settings, self._layout, self._device = job, settings, layout, job.device
        self._gold, self._weights = label_tensors(job.train)
        encoder.head.bias.data[: encoder.shape.columns] = prior_scores(job.targets, self._gold, self._weights)
        self._encoder, self._pooling = encoder.to(job.device), Pooling(job.targets, settings.pooling)
        self.network = nn.ModuleList([self._encoder, self._pooling])

        layers = encoder.layers
        trained = len(layers)
        if isinstance(settings.trained_layers, int):
            trained = min(trained, settings.trained_layers)
            encoder.model.requires_grad_(False)
            nn.ModuleList(layers[len(layers) - trained :]).requires_grad_(True)
        per_token = _ACTIVATION_BYTES * encoder.shape.width * max(trained, 1)
        self._kept_tokens = working_memory(job.device) // per_token

        lengths = [list(map(len, windows)) for windows in train]
        self._items = [(row, place) for row, own in enumerate(lengths) for place in range(len(own))]
        self._sizes = list(chain(*lengths) if settings.learn_from == "windows" else map(sum, lengths))
        sample = self._items[:: max(1, len(self._items) // _SAMPLED_WINDOWS)]
        self._train: Shelf[Any] = train
        self._validation: Shelf[Any] = validation
        self._frozen, self._cached = None, False
        if encoder.direct and job.device == "cpu" and (count := len(layers) - max(trained, 1)):
            self._frozen, tokens = FrozenLayers(encoder, count, layout), sum(map(sum, lengths))
            if settings.int8 is not False and tokens >= FEWEST_TOKENS_FOR_INT8:
                self._frozen.try_int8([train[row][place] for row, place in sample], job.progress)
            self._cached = 2 * encoder.shape.width * tokens <= _MOST_CACHED_BYTES
            if self._cached:
                self._train, self._validation = (
                    Shelf(job.progress.track(_states(self._frozen, part), "Reading", len(part)))
                    for part in (train, validation)
                )
        # The last layer alone costs less than setting up another pass does.
        self._light = self._frozen is not None and trained <= 1
        if encoder.peaks is not None:
            windows = self._past_frozen([self._train[row][place] for row, place in sample])
            encoder.peaks.standardise(torch.cat([self._token_states(window) for window in windows]))

    def __len__(self) -> int:
        return len(self._sizes)

    def parameter_groups(self) -> list[dict[str, Any]]:
        settings, encoder = self._settings, self._encoder
        parts = [
            (encoder.model, settings.learning_rate),
            (encoder.head, settings.head_learning_rate),
            (encoder.peaks or nn.Module(), settings.peak_learning_rate),
        ]
        return [
            group
            for part, rate in parts
            for group in decay_groups(part.parameters(), rate, settings.weight_decay)
        ]

    def backward(self, batch: Sequence[int], random: np.random.Generator) -> None:
        parts: Iterable[Sequence[int]] = [range(len(batch))]
        if self._device == "cpu" and not self._light:
            # Each part frees its activations for the next, so few windows need to be run twice.
            parts = plan_passes([self._sizes[index] for index in batch], pass_tokens("cpu"), padded=True)
        for part in parts:
            torch.autograd.backward(self._loss([batch[place] for place in part]) / len(batch))

    def validation_scores(self) -> Tensor:
        blocks = self._validation.blocks(_VALIDATED_AT_ONCE)
        return torch.cat([self._pooled(documents) for documents in blocks]).cpu()

    def _loss(self, indexes: list[int]) -> Tensor:
        if self._settings.learn_from == "windows":
            items = [self._items[index] for index in indexes]
            rows = [row for row, _ in items]
            vectors = self._vectors([self._train[row][place] for row, place in items])
            scores = vectors[:, : self._encoder.shape.columns]
        else:
            rows = indexes
            scores = self._pooled([self._train[row] for row in rows])
        labels = (send(one[rows], self._device) for one in (self._gold, self._weights))
        return cross_entropy(self._job.targets, scores, *labels)

    def _pooled(self, documents: Sequence[Sequence[Window]]) -> Tensor:
        vectors = self._vectors([window for windows in documents for window in windows])
        return self._pooling.forward(vectors, Packing([len(one) for one in documents], self._device))

    def _vectors(self, windows: Sequence[Any]) -> Tensor:
        windows = self._past_frozen(windows)
        lengths, room = padded_lengths(self._layout, windows), self._kept_tokens

        def run(group: list[int]) -> Tensor:
            nonlocal room
            room -= len(group) * lengths[group[0]]
            own = [windows[index] for index in group]
            if room >= 0 or not torch.is_grad_enabled():
                return self._forward(own)
            # Memory is full, so these windows are run again when their gradient is due. The empty tensor
            # tells `checkpoint` which device's dropout to repeat.
            marker = torch.empty(0, device=self._device)
            return torch.as_tensor(checkpoint(lambda _: self._forward(own), marker, use_reentrant=False))

        tokens = min(pass_tokens(self._device) * (8 if self._light else 1), self._kept_tokens // 2)
        return in_passes(lengths, run, tokens, self._light or self._device == "cuda", self._device)

    def _forward(self, windows: Sequence[Any]) -> Tensor:
        with mixed_precision(self._device):
            if self._frozen is None:
                return self._encoder.forward(*encoder_inputs(self._layout, windows, self._device))
            states = pad_sequence([torch.from_numpy(one) for one in windows], batch_first=True).float()
            mask = torch.arange(states.shape[1]) < torch.tensor([len(one) for one in windows])[:, None]
            return self._encoder.resume(states, None if mask.all() else mask, self._frozen.count)

    def _past_frozen(self, windows: Sequence[Any]) -> Sequence[Any]:
        return windows if self._frozen is None or self._cached else self._frozen.states(windows)

    @torch.no_grad()
    def _token_states(self, window: Any) -> Tensor:
        encoder = self._encoder.eval()
        if self._frozen is not None:
            return encoder.read_from(torch.from_numpy(window).float()[None], None, self._frozen.count)[1][0]
        ids, mask = encoder_inputs(self._layout, [window], self._device)
        _, states = encoder.read(ids, mask)
        return states[0] if mask is None else states[mask]


def _states(frozen: FrozenLayers, documents: Shelf[list[Ints]]) -> Iterator[list[Floats]]:
    """Several documents are read at once, so that short ones keep every core busy."""
    for block in documents.blocks(_READ_AT_ONCE):
        states = iter(frozen.states([window for windows in block for window in windows]))
        yield from (list(islice(states, len(windows))) for windows in block)


def decay_groups(parameters: Iterable[nn.Parameter], rate: float, decay: float) -> list[dict[str, Any]]:
    """For AdamW. Biases and the scales of layer norms do not decay."""
    learning = [one for one in parameters if one.requires_grad]
    return [
        {"params": [one for one in learning if one.ndim > 1], "lr": rate, "weight_decay": decay},
        {"params": [one for one in learning if one.ndim <= 1], "lr": rate, "weight_decay": 0.0},
    ]
