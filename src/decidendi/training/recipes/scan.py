"""`scan`, the default recipe: a linear model over n-grams and a small convolutional network, added."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from pydantic import Field
from safetensors.numpy import save_file
from torch import Tensor
from torch.nn import functional

from decidendi.runtime import scan, tokens
from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.manifest import Frozen
from decidendi.runtime.tokens import BREAK, Tokens, WordTokenizer
from decidendi.training.calibration import blend_weights
from decidendi.training.encoders import DEFAULT_ENCODER
from decidendi.training.export import export
from decidendi.training.logistic import fit_logistic
from decidendi.training.loop import Schedule, run_epochs
from decidendi.training.loss import cross_entropy, label_tensors, prior_scores
from decidendi.training.recipe import Job
from decidendi.training.scan_network import Combiner, ScanNetwork, TokenEncoder, pool
from decidendi.training.shelf import Shelf
from decidendi.training.token_vectors import pretrained_vectors
from decidendi.training.vocabulary import fit_ngrams

_FEWEST_STEPS = 240


class Settings(Frozen):
    encoder: str = DEFAULT_ENCODER
    """Gives the tokenizer, and the token vectors to start from."""
    dimensions: int = Field(64, gt=0)
    channels: int = Field(128, gt=0)
    heads: int = Field(16, gt=0)
    position: bool = False
    """Whether attention also sees where in the document a token stands."""
    epochs: int | None = Field(None, gt=0)
    """By default 6, or more where a small corpus would make too few steps."""
    batch_size: int = Field(16, gt=0)
    learning_rate: float = Field(3e-3, gt=0)
    vector_learning_rate: float = Field(1e-2, ge=0)
    weight_decay: float = Field(0.05, ge=0)
    dropout: float = Field(0.2, ge=0, lt=1)
    token_dropout: float = Field(0.1, ge=0, lt=1)
    sentence_dropout: float = Field(0.0, ge=0, lt=1)
    sampled_tokens: int | None = Field(None, gt=0)
    """Each epoch, learn from a fresh sample of a longer case's sentences, of about this many tokens."""
    ngrams: int = Field(60_000, gt=0)
    c: float = Field(30.0, gt=0)
    """The inverse strength of the linear part's penalty."""
    linear_steps: int = Field(60, gt=0)
    best_epoch: int | None = Field(None, gt=0)
    """Chosen on validation, unless given."""
    shares: dict[str, list[float]] = {}
    """By target, the weights of the linear part and of the network. Chosen on validation, unless given."""


def fit(job: Job, settings: Settings) -> Settings:
    torch.manual_seed(job.seed)
    vectors = pretrained_vectors(settings.encoder, settings.dimensions, job.folder)
    words = WordTokenizer(job.folder / tokens.FILE)
    train, validation = (
        Shelf(
            words.tokens(one.sentences) for one in job.progress.track(part.prepared, "Tokenising", len(part))
        )
        for part in (job.train, job.validation)
    )

    ngrams = fit_ngrams(train, settings.ngrams)
    weights, biases = fit_logistic(job, train, ngrams, settings.c, settings.linear_steps)

    learner = _Learner(job, settings, vectors, train, validation)
    epochs = settings.epochs or max(6, math.ceil(_FEWEST_STEPS / math.ceil(len(train) / settings.batch_size)))
    schedule = Schedule(epochs, settings.batch_size, max(3, epochs // 2), settings.best_epoch)
    best_epoch = run_epochs(learner, schedule, job)

    shares = settings.shares
    if len(validation):
        linear = np.array([ngrams.project(one, weights.numpy()) for one in validation])
        parts = torch.stack([torch.from_numpy(linear) + biases, learner.validation_scores()])
        shares = blend_weights(job.targets, parts, job.validation) | shares
    of_linear, of_network = torch.tensor([shares[t.name] for t in job.targets for _ in t.labels]).T
    save_file(
        {
            "keys": ngrams.keys,
            "idf": ngrams.idf,
            "weights": (weights * of_linear).half().numpy(),
            "biases": (biases * of_linear).numpy(),
        },
        job.folder / scan.LINEAR,
    )
    learner.network.combiner.rescale(of_network)
    export_network(learner.network, job.folder)
    return settings.model_copy(update={"epochs": epochs, "best_epoch": best_epoch, "shares": shares})


def export_network(network: ScanNetwork, folder: Path) -> None:
    # The vectors are most of the folder's size, and half precision costs them nothing.
    network.encoder.vectors.data = network.encoder.vectors.data.half()
    sample = {"ids": torch.tensor([1, 1, BREAK], dtype=torch.int32), "positions": torch.zeros(3, 4)}
    outputs = ["attention", "features"]
    export(
        network.encoder,
        sample,
        outputs,
        {name: {0: "tokens"} for name in [*sample, *outputs]},
        folder / scan.ENCODE,
    )
    pooled = dict(zip(scan.POOLED, pool(*network.encoder(*sample.values())), strict=True))
    free = {name: {0: "documents"} for name in [*pooled, "scores"]}
    export(network.combiner, pooled, ["scores"], free, folder / scan.COMBINE)


class _Learner:
    def __init__(
        self, job: Job, settings: Settings, vectors: Tensor, train: Shelf[Tokens], validation: Shelf[Tokens]
    ) -> None:
        self._targets, self._settings, self._train, self._validation = (
            job.targets,
            settings,
            train,
            validation,
        )
        self._gold, self._known = label_tensors(job.train)
        prior = prior_scores(job.targets, self._gold, self._known)
        self.network = ScanNetwork(
            TokenEncoder(vectors, settings.channels, settings.heads, settings.position),
            Combiner(settings.channels, settings.heads, prior, settings.dropout),
        )

    def __len__(self) -> int:
        return len(self._train)

    def parameter_groups(self) -> list[dict[str, Any]]:
        vectors, settings = self.network.encoder.vectors, self._settings
        others = [one for one in self.network.parameters() if one is not vectors and one.requires_grad]
        return [
            {"params": [vectors], "lr": settings.vector_learning_rate, "weight_decay": 0.0},
            {"params": others, "lr": settings.learning_rate, "weight_decay": settings.weight_decay},
        ]

    def backward(self, batch: Sequence[int], random: np.random.Generator) -> None:
        # One document at a time: no padding, and its activations stay in the processor's cache.
        encoder, dropped = self.network.encoder, self._settings.token_dropout
        gradient = torch.zeros_like(encoder.vectors)
        for index in batch:
            ids, places = (torch.from_numpy(part) for part in self._sample(self._train[index], random))
            seen = ids * torch.from_numpy(random.random(len(ids)) >= dropped)
            # Looked up outside the graph, or each document would make a gradient for the whole vocabulary.
            vectors = functional.embedding(seen, encoder.vectors.detach()).requires_grad_()
            scores = self.network.combiner(*pool(*encoder.read(vectors / (1 - dropped), ids, places)))
            loss = cross_entropy(self._targets, scores, self._gold[[index]], self._known[[index]])
            torch.autograd.backward(loss / len(batch))
            assert vectors.grad is not None
            gradient.index_add_(0, seen, vectors.grad)
        gradient[BREAK] = 0
        encoder.vectors.grad = gradient

    @torch.no_grad()
    def validation_scores(self) -> Tensor:
        return torch.stack(
            [
                self.network(torch.tensor(one.ids), torch.from_numpy(scan.positions(len(one.ids))))
                for one in self._validation
            ]
        )

    def _sample(self, document: Tokens, random: np.random.Generator) -> tuple[Ints, Floats]:
        """A random share of the sentences, at least one, with each token's place in the whole."""
        count = len(document.ids)
        share = min(1 - self._settings.sentence_dropout, (self._settings.sampled_tokens or count) / count)
        draws = random.random(len(document.ends))
        kept = (draws <= max(share, draws.min()))[document.sentence]
        return document.ids[kept].astype(np.int64), scan.positions(count)[kept]
