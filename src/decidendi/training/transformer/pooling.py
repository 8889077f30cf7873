"""The scores of a document's windows become the document's."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from decidendi.runtime.answers import columns
from decidendi.runtime.manifest import Target
from decidendi.training.transformer.packing import ONE_DOCUMENT, Packing
from decidendi.training.transformer.settings import PoolingName


class Pooling(nn.Module):
    def __init__(self, targets: Sequence[Target], way: PoolingName) -> None:
        super().__init__()
        self._targets, self._way = targets, way
        self._columns = sum(len(target.labels) for target in targets)

    def forward(self, vectors: Tensor, packing: Packing = ONE_DOCUMENT) -> Tensor:
        """[documents, columns]."""
        scores = vectors[:, : self._columns]
        if self._way == "max":
            return packing.spread(scores, -torch.inf).amax(dim=1)
        if self._way == "attention":
            logits = vectors[:, self._columns : 2 * self._columns]
            return (packing.spread(logits, -torch.inf).softmax(dim=1) * packing.spread(scores)).sum(dim=1)
        counts = packing.spread(torch.ones_like(scores[:, :1])).sum(dim=1)
        # A vote has no gradient, so it is learnt as a mean.
        if self._way == "mean" or self.training:
            return packing.spread(scores).sum(dim=1) / counts
        places = zip(self._targets, columns(self._targets).values(), strict=True)
        return torch.cat([_vote(target, scores[:, own], counts, packing) for target, own in places], dim=1)


def _vote(target: Target, scores: Tensor, counts: Tensor, packing: Packing) -> Tensor:
    """Each label's share of the votes. One more vote, split as the mean probabilities are, breaks ties."""
    multi = target.kind == "multi"
    chosen = scores >= (0 if multi else scores.amax(dim=1, keepdim=True))
    chances = scores.sigmoid() if multi else scores.softmax(dim=1)
    votes = packing.spread(chosen.float()).sum(dim=1) + packing.spread(chances).sum(dim=1) / counts
    shares = (votes / (counts + 1)).clamp(1e-6, 1 - 1e-6)
    return shares.log() - (1 - shares).log() if multi else shares.log()
