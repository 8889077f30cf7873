"""How the network of `scan` learns: from random samples of each case, one case to a core."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from torch import Tensor
from torch.nn import functional

from decidendi.runtime.scan import network_inputs
from decidendi.runtime.tokens import BREAK, Tokens
from decidendi.training.loss import cross_entropy, label_tensors, prior_scores
from decidendi.training.recipe import Job
from decidendi.training.scan.network import Combiner, ScanNetwork, TokenEncoder, pool
from decidendi.training.scan.settings import Settings
from decidendi.training.shelf import Shelf


class ScanLearner:
    """A case at a time needs no padding and stays in the processor's cache, and the sum of the cases'
    gradients is the same on any number of cores.
    """

    def __init__(
        self,
        job: Job,
        settings: Settings,
        vectors: Tensor,
        train: Shelf[Tokens],
        validation: Shelf[Tokens],
        cores: Executor,
    ) -> None:
        self._targets, self._settings, self._cores = job.targets, settings, cores
        self._train, self._validation = train, validation
        self._gold, self._known = label_tensors(job.train)
        self.network = ScanNetwork(
            TokenEncoder(vectors, settings.channels, settings.heads, settings.position),
            Combiner(settings.channels, settings.heads, prior_scores(job.targets, self._gold, self._known)),
        )
        if settings.position and settings.opening:
            self.network.encoder.attend_to_opening()
        self._vectors = self.network.encoder.vectors
        self._others = [
            one for one in self.network.parameters() if one is not self._vectors and one.requires_grad
        ]

    def __len__(self) -> int:
        return len(self._train)

    def parameter_groups(self) -> list[dict[str, Any]]:
        settings = self._settings
        return [
            {"params": [self._vectors], "lr": settings.vector_learning_rate, "weight_decay": 0.0},
            {"params": self._others, "lr": settings.learning_rate, "weight_decay": settings.weight_decay},
        ]

    def backward(self, batch: Sequence[int], random: np.random.Generator) -> None:
        by_token, by_other = torch.zeros_like(self._vectors), [torch.zeros_like(one) for one in self._others]
        for ids, (of_vectors, *of_others) in self._cores.map(
            self._gradients, batch, random.spawn(len(batch))
        ):
            by_token.index_add_(0, ids.flatten(), of_vectors.flatten(0, 1))
            for total, gradient in zip(by_other, of_others, strict=True):
                total += gradient
        by_token[BREAK] = 0
        for parameter, total in zip([self._vectors, *self._others], [by_token, *by_other], strict=True):
            parameter.grad = total.div_(len(batch))

    def validation_scores(self) -> Tensor:
        return torch.stack(list(self._cores.map(self._score, range(len(self._validation)))))

    @torch.no_grad()
    def _score(self, index: int) -> Tensor:
        scores: Tensor = self.network(*map(torch.from_numpy, network_inputs(self._validation[index])))
        return scores

    def _gradients(self, index: int, random: np.random.Generator) -> tuple[Tensor, tuple[Tensor, ...]]:
        settings = self._settings
        ids, positions = self._sample(self._train[index], random)
        # Looked up outside the graph, or each case would make a gradient for the whole vocabulary.
        vectors = (
            functional.embedding(ids, self._vectors.detach())
            .div_(1 - settings.token_dropout)
            .requires_grad_()
        )
        summary = self.network.combiner.summary(*pool(*self.network.encoder.read(vectors, positions)))
        kept = torch.from_numpy(random.random(summary.shape) >= settings.dropout)
        scores = self.network.combiner.output(summary * kept / (1 - settings.dropout))
        loss = cross_entropy(self._targets, scores, self._gold[[index]], self._known[[index]])
        return ids, torch.autograd.grad(loss, [vectors, *self._others])

    def _sample(self, document: Tokens, random: np.random.Generator) -> tuple[Tensor, Tensor]:
        """A random share of the sentences, at least one, with some of their tokens blanked."""
        settings, lengths = self._settings, document.lengths
        trigrams, positions = network_inputs(document)
        share = min(1 - settings.sentence_dropout, (settings.sampled_tokens or np.inf) / len(trigrams))
        draws = random.random(len(lengths))
        draws[: settings.opening] = 0
        kept = np.repeat(draws <= max(share, draws[lengths > 0].min()), lengths)
        seen = sliding_window_view(random.random(kept.sum() + 2) >= settings.token_dropout, 3)
        return torch.from_numpy(trigrams[kept] * seen).long(), torch.from_numpy(positions[kept])
