"""The network of `scan`: token vectors, a width-3 convolution, and pooling by attention and by maximum.

Attention weighs all that a case says. The maximum keeps one deciding sentence from being diluted by length.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from decidendi.runtime.tokens import BREAK

# Attention is exp(logit) with no maximum taken off, so that sums over sentences add up. So it is bounded.
_BOUND = 12.0


class TokenEncoder(nn.Module):
    """Tokens become attention, [tokens, heads], and features, [tokens, channels]. Both are 0 at a BREAK."""

    def __init__(self, vectors: Tensor, channels: int, heads: int, position: bool) -> None:
        super().__init__()
        self.vectors = nn.Parameter(vectors)
        self.convolution = nn.Linear(3 * vectors.shape[1], channels)
        self.attention = nn.Linear(channels, heads)
        self.position = nn.Parameter(torch.zeros(4, heads), requires_grad=position)

    def forward(self, ids: Tensor, positions: Tensor) -> tuple[Tensor, Tensor]:
        return self.read(functional.embedding(ids, self.vectors).float(), ids, positions)

    def read(self, vectors: Tensor, ids: Tensor, positions: Tensor) -> tuple[Tensor, Tensor]:
        """BREAK's vector is zero, like the padding, so no window sees into another sentence."""
        is_word = (ids != BREAK).float().unsqueeze(1)
        padded = functional.pad(vectors, (0, 0, 1, 1))
        features = self.convolution(torch.cat([padded[:-2], vectors, padded[2:]], dim=1)).relu() * is_word
        logits = self.attention(features) + 3 * (positions @ self.position)
        return (_BOUND * torch.tanh(logits / _BOUND)).exp() * is_word, features


def pool(attention: Tensor, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """One whole document as the Combiner takes it. The scorer pools likewise, but a sentence at a time."""
    return (attention.T @ features)[None], attention.sum(dim=0)[None], features.max(dim=0).values[None]


class Combiner(nn.Module):
    """Pooled documents become scores."""

    def __init__(self, channels: int, heads: int, prior: Tensor, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(heads * channels + heads + channels, len(prior))
        self.output.bias.data.copy_(prior)

    def forward(self, sums: Tensor, totals: Tensor, peaks: Tensor) -> Tensor:
        """`sums` is [documents, heads, channels], `totals` [documents, heads], `peaks` [documents, channels]."""
        # The 1 is attention to nothing, which an empty text is left with.
        totals = totals + 1
        means = (sums / totals.unsqueeze(2)).flatten(1)
        pooled = [self.dropout(means), (totals.log() - 7) / 2, self.dropout(peaks) / 2]
        scores: Tensor = self.output(torch.cat(pooled, dim=1))
        return scores

    def rescale(self, factors: Tensor) -> None:
        """Multiply each column of the scores."""
        self.output.weight.data *= factors[:, None]
        self.output.bias.data *= factors


class ScanNetwork(nn.Module):
    def __init__(self, encoder: TokenEncoder, combiner: Combiner) -> None:
        super().__init__()
        self.encoder = encoder
        self.combiner = combiner

    def forward(self, ids: Tensor, positions: Tensor) -> Tensor:
        """One document's scores."""
        scores: Tensor = self.combiner(*pool(*self.encoder(ids, positions)))[0]
        return scores
