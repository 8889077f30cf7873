"""The network of `scan`: token vectors, a width-3 convolution, and pooling by attention and by maximum.

Attention weighs all that a case says. The maximum keeps one deciding sentence from being diluted by length.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

# Attention is exp(logit) with no maximum taken off, so that sums over sentences add up. So it is bounded.
_BOUND = 12.0


class TokenEncoder(nn.Module):
    """Trigrams of token ids become attention, [tokens, heads], and features, [tokens, channels]."""

    def __init__(self, vectors: Tensor, channels: int, heads: int, position: bool) -> None:
        super().__init__()
        self.vectors = nn.Parameter(vectors)
        self.convolution = nn.Linear(3 * vectors.shape[1], channels)
        self.attention = nn.Linear(channels, heads)
        self.position = nn.Parameter(torch.zeros(4, heads), requires_grad=position)

    def attend_to_opening(self) -> None:
        """A quarter of the heads start there. From zero, they would not get there in a few epochs."""
        self.position.data[2, : -(-self.position.shape[1] // 4)] = 3

    def forward(self, trigrams: Tensor, positions: Tensor) -> tuple[Tensor, Tensor]:
        return self.read(functional.embedding(trigrams, self.vectors).float(), positions)

    def read(self, vectors: Tensor, positions: Tensor) -> tuple[Tensor, Tensor]:
        features = self.convolution(vectors.flatten(1)).relu_()
        logits = self.attention(features) + positions @ (3 * self.position)
        return (_BOUND * torch.tanh(logits / _BOUND)).exp(), features


def pool(attention: Tensor, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """One whole document as the Combiner takes it. The scorer pools likewise, but a sentence at a time."""
    return (attention.T @ features)[None], attention.sum(dim=0)[None], features.max(dim=0).values[None]


class Combiner(nn.Module):
    """Pooled documents become scores."""

    def __init__(self, channels: int, heads: int, prior: Tensor) -> None:
        super().__init__()
        self._channels = channels
        self.output = nn.Linear((heads + 1) * channels, len(prior))
        self.output.bias.data.copy_(prior)

    def forward(self, sums: Tensor, totals: Tensor, peaks: Tensor) -> Tensor:
        scores: Tensor = self.output(self.summary(sums, totals, peaks))
        return scores

    def summary(self, sums: Tensor, totals: Tensor, peaks: Tensor) -> Tensor:
        """For each document, `sums` is [heads, channels], `totals` [heads] and `peaks` [channels]."""
        # The 1 is attention to nothing, which an empty text is left with.
        means = sums / (totals.unsqueeze(2) + 1)
        # Features are never negative. Uncentred, every step would move all the scores together.
        means, peaks = (functional.layer_norm(one, [self._channels], eps=1e-3) for one in (means, peaks))
        return torch.cat([means.flatten(1) / 4, peaks], dim=1)

    def rescale(self, factors: Tensor) -> None:
        """Multiply each column of the scores."""
        self.output.weight.data *= factors[:, None]
        self.output.bias.data *= factors


class ScanNetwork(nn.Module):
    def __init__(self, encoder: TokenEncoder, combiner: Combiner) -> None:
        super().__init__()
        self.encoder = encoder
        self.combiner = combiner

    def forward(self, trigrams: Tensor, positions: Tensor) -> Tensor:
        """One document's scores."""
        scores: Tensor = self.combiner(*pool(*self.encoder(trigrams, positions)))[0]
        return scores
