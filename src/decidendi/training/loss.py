"""The one loss: cross-entropy, over the labels that each case is known to have or to lack."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from decidendi.runtime.answers import with_columns
from decidendi.runtime.manifest import Target
from decidendi.training.examples import Examples


def label_tensors(examples: Examples) -> tuple[Tensor, Tensor]:
    """`gold` and `weights` for `cross_entropy`."""
    return torch.from_numpy(examples.gold).float(), torch.from_numpy(examples.loss_weights)


def cross_entropy(targets: Sequence[Target], scores: Tensor, gold: Tensor, weights: Tensor) -> Tensor:
    """Summed over cases and targets. All three are [cases, columns], and a weight of 0 means unknown."""
    total = scores.new_zeros(())
    for target, place in with_columns(targets):
        own, truth, weight = scores[:, place], gold[:, place], weights[:, place]
        if target.kind == "multi":
            total = total + functional.binary_cross_entropy_with_logits(own, truth, weight, reduction="sum")
        else:
            total = total - (own.log_softmax(dim=1) * truth * weight).sum()
    return total


def prior_scores(targets: Sequence[Target], gold: Tensor, weights: Tensor) -> Tensor:
    """The scores that give every label its base rate: where an output layer starts."""
    rates = ((gold * weights).sum(dim=0) + 0.5) / (weights.sum(dim=0) + 1)
    multi = torch.tensor([target.kind == "multi" for target in targets for _ in target.labels])
    return torch.where(multi, rates.logit(), rates.log())
