"""Level 3 of `hierarchical`: transformer layers over a document's chunks, and how they learn."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from decidendi.errors import DecidendiError
from decidendi.runtime.arrays import Floats
from decidendi.runtime.manifest import Frozen
from decidendi.runtime.transformer import COMBINE, SECTIONS
from decidendi.training.loss import cross_entropy, label_tensors, prior_scores
from decidendi.training.recipe import Job
from decidendi.training.shelf import Shelf
from decidendi.training.transformer.bert_layers import attend
from decidendi.training.transformer.encoder import Shape
from decidendi.training.transformer.learner import decay_groups
from decidendi.training.transformer.packing import ONE_DOCUMENT, Packing
from decidendi.training.transformer.precision import mixed_precision, send

_VALIDATED_AT_ONCE = 64


class Level3Settings(Frozen):
    vectors: Literal["added", "concatenated"] = "added"
    """How the [CLS] vectors of a chunk's last layers are joined."""
    section: int = Field(default=64, gt=0)
    """The most chunks that are read together, which keeps time linear in a case's length."""
    layers: int = Field(default=2, ge=0)
    heads: int = Field(default=8, gt=0)
    feed_forward: int = Field(default=2048, gt=0)
    bilstm: bool = False
    bilstm_layers: int = Field(default=2, gt=0)
    bilstm_units: int = Field(default=100, gt=0)
    units: int = Field(default=128, gt=0)
    dropout: float = Field(default=0.25, ge=0, lt=1)
    linear_dropout: float = Field(default=0.15, ge=0, lt=1)
    learning_rate: float = Field(default=5e-5, gt=0)
    epochs: int | None = Field(default=None, gt=0)
    """By default 4, or more where a small corpus would make too few steps."""
    batch_size: int = Field(default=32, gt=0)
    patience: int = Field(default=3, gt=0)
    swap_splits: bool = False
    """Learn from the validation cases, whose vectors level 1 has not been fitted to."""
    held_out: float = Field(default=0.2, gt=0, lt=1)
    """With the swap, the share of those cases that is kept back to choose the epoch and to calibrate."""
    best_epoch: int | None = Field(default=None, gt=0)
    """Chosen on validation, unless given."""

    def width(self, shape: Shape) -> int:
        width = shape.width * (1 if self.vectors == "added" else shape.layers) + shape.peaks
        if self.layers and width % self.heads:
            raise DecidendiError(f"level3.heads: {self.heads} does not divide a chunk's {width} numbers")
        return width


class ChunkLayer(nn.Module):
    """A transformer layer in which only attention sees any padding."""

    def __init__(self, width: int, settings: Level3Settings) -> None:
        super().__init__()
        self._heads = settings.heads
        self.projections, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.Linear(width, settings.feed_forward), nn.ReLU(), nn.Linear(settings.feed_forward, width)
        )
        self.after_attention, self.after_feed_forward = nn.LayerNorm(width), nn.LayerNorm(width)

    def forward(self, chunks: Tensor, packing: Packing) -> Tensor:
        query, key, value = packing.spread(self.projections(chunks)).chunk(3, dim=2)
        attended = packing.gather(attend(query, key, value, self._heads, packing.mask, 0.0))
        chunks = self.after_attention(chunks + self.mix(attended))
        return torch.as_tensor(self.after_feed_forward(chunks + self.feed_forward(chunks)))


class Sections(nn.Module):
    """A section's chunks become one vector."""

    def __init__(self, shape: Shape, settings: Level3Settings) -> None:
        super().__init__()
        self._shape, self._added, width = shape, settings.vectors == "added", settings.width(shape)
        self.layers = nn.ModuleList(ChunkLayer(width, settings) for _ in range(settings.layers))
        self.dropout = nn.Dropout(settings.dropout)
        self.bilstm = None
        if settings.bilstm:
            self.bilstm = nn.LSTM(
                width, settings.bilstm_units, settings.bilstm_layers, batch_first=True, bidirectional=True
            )
            width = 2 * settings.bilstm_units
        self.width = width

    def forward(self, vectors: Tensor, packing: Packing = ONE_DOCUMENT) -> Tensor:
        """[sections, width]."""
        shape = self._shape
        chunks = vectors[:, 2 * shape.columns :]
        if self._added:
            end = shape.layers * shape.width
            summed = chunks[:, :end].reshape(-1, shape.layers, shape.width).sum(dim=1)
            chunks = torch.cat([summed, chunks[:, end:]], dim=1) if shape.peaks else summed
        for index, layer in enumerate(self.layers):
            chunks = layer(self.dropout(chunks) if index else chunks, packing)
        with torch.autocast(vectors.device.type, enabled=False):
            chunks = chunks.float()
            if self.bilstm is not None:
                chunks = packing.gather(_read_in_order(self.bilstm, packing.spread(chunks), packing.counts))
            return packing.spread(chunks, -torch.inf).amax(dim=1)


class Head(nn.Module):
    """The vectors of a document's sections become its scores."""

    def __init__(self, width: int, columns: int, settings: Level3Settings) -> None:
        super().__init__()
        self.hidden = nn.Sequential(
            nn.Linear(width, settings.units), nn.ReLU(), nn.Dropout(settings.linear_dropout)
        )
        self.output = nn.Linear(settings.units, columns)

    def forward(self, sections: Tensor, packing: Packing = ONE_DOCUMENT) -> Tensor:
        with torch.autocast(sections.device.type, enabled=False):
            scores: Tensor = self.output(self.hidden(packing.spread(sections, -torch.inf).amax(dim=1)))
        return scores


class Level3(nn.Module):
    def __init__(self, shape: Shape, settings: Level3Settings) -> None:
        super().__init__()
        self._size, self.sections = settings.section, Sections(shape, settings)
        self.head = Head(self.sections.width, shape.columns, settings)

    @property
    def parts(self) -> dict[str, nn.Module]:
        """As they are saved."""
        return {SECTIONS: self.sections, COMBINE: self.head}

    def forward(self, vectors: Tensor, counts: Sequence[int] | None = None) -> Tensor:
        """[documents, columns]. `counts` are each document's chunks, where there are several."""
        size, device = self._size, vectors.device.type
        cut = [
            [min(size, count - start) for start in range(0, count, size)]
            for count in counts or [len(vectors)]
        ]
        sections = self.sections(vectors, Packing([chunks for own in cut for chunks in own], device))
        return self.head.forward(sections, Packing(list(map(len, cut)), device))


def _read_in_order(bilstm: nn.LSTM, padded: Tensor, counts: Sequence[int] | None) -> Tensor:
    if counts is None:
        return torch.as_tensor(bilstm(padded)[0])
    packed = pack_padded_sequence(padded, list(counts), batch_first=True, enforce_sorted=False)
    return pad_packed_sequence(bilstm(packed)[0], batch_first=True)[0]


class Level3Learner:
    def __init__(
        self,
        job: Job,
        settings: Level3Settings,
        shape: Shape,
        train: Shelf[Floats],
        validation: Shelf[Floats],
    ) -> None:
        self._job, self._settings, self._train, self._validation = job, settings, train, validation
        self._gold, self._weights = label_tensors(job.train)
        self.network = Level3(shape, settings)
        self.network.head.output.bias.data.copy_(prior_scores(job.targets, self._gold, self._weights))
        self.network.to(job.device)

    def __len__(self) -> int:
        return len(self._train)

    def parameter_groups(self) -> list[dict[str, Any]]:
        # With no decay, AdamW is Adam.
        return decay_groups(self.network.parameters(), self._settings.learning_rate, 0.0)

    def backward(self, batch: Sequence[int], random: np.random.Generator) -> None:
        scores = self._scores([self._train[row] for row in batch])
        labels = (send(one[list(batch)], self._job.device) for one in (self._gold, self._weights))
        torch.autograd.backward(cross_entropy(self._job.targets, scores, *labels) / len(batch))

    def validation_scores(self) -> Tensor:
        return torch.cat([self._scores(block) for block in self._validation.blocks(_VALIDATED_AT_ONCE)]).cpu()

    def _scores(self, documents: Sequence[Floats]) -> Tensor:
        device, counts = self._job.device, [len(one) for one in documents]
        with mixed_precision(device):
            return self.network.forward(send(np.concatenate(documents), device), counts)
