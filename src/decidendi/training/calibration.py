"""Validation cases set how sure a model may be, and where it draws the line."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from decidendi.evaluation.held_out import count_bins
from decidendi.evaluation.metrics import Average, Counts
from decidendi.runtime import answers
from decidendi.runtime.arrays import Bools, Floats
from decidendi.runtime.manifest import Target
from decidendi.training.examples import Examples, having
from decidendi.training.loss import cross_entropy, label_tensors

_THRESHOLDS = np.linspace(0.05, 0.95, 37)
_WHISKER = 0.01
# Standard deviations of the priors. They keep a few dozen validation cases from setting wild values.
_LOG_WEIGHT_SPREAD, _BIAS_SPREAD = 1.5, 0.5


def blend(target: Target, parts: Tensor, gold: Tensor, known: Tensor) -> tuple[list[float], list[float]]:
    """A positive weight for each part, [parts, cases, labels], and a bias for each label: Platt scaling."""
    parts, gold, known = parts.double(), gold.double(), known.double()
    logs = torch.zeros(len(parts), dtype=torch.double, requires_grad=True)
    biases = torch.zeros(len(target.labels), dtype=torch.double, requires_grad=True)
    # As Platt does, count one case against perfect separation.
    doubt = 1 / (known.sum() + 2)
    softened = gold * (1 - doubt) + (1 - gold) * doubt / (
        1 if target.kind == "multi" else len(target.labels) - 1
    )
    optimizer = torch.optim.LBFGS([logs, biases], max_iter=200, line_search_fn="strong_wolfe")

    def weights() -> Tensor:
        return (logs.clamp(-20, 20) - math.log(len(parts))).exp()

    def objective() -> Tensor:
        optimizer.zero_grad()
        scores = torch.einsum("p,pcl->cl", weights(), parts) + biases
        prior = (logs / _LOG_WEIGHT_SPREAD).square().sum() + (biases / _BIAS_SPREAD).square().sum()
        loss = cross_entropy([target], scores, softened, known) + prior / 2
        torch.autograd.backward(loss)
        return loss

    optimizer.step(objective)  # type: ignore[no-untyped-call]
    return weights().tolist(), biases.tolist()


def blend_weights(targets: Sequence[Target], parts: Tensor, validation: Examples) -> dict[str, list[float]]:
    """For each target, the share of each part, [parts, cases, columns], in the best sum of them."""
    gold, known = label_tensors(validation)
    shares = {}
    for target, place in answers.with_columns(targets):
        weights, _ = blend(target, parts[:, :, place], gold[:, place], known[:, place])
        shares[target.name] = [round(weight / sum(weights), 4) for weight in weights]
    return shares


def calibrate(targets: Sequence[Target], scores: Floats, validation: Examples) -> tuple[Target, ...]:
    """The targets with their scale, biases and threshold, and their record on the validation cases."""
    gold, known = label_tensors(validation)
    fitted = []
    for target, place in answers.with_columns(targets):
        [scale], biases = blend(
            target, torch.from_numpy(scores[None, :, place]), gold[:, place], known[:, place]
        )
        update = {"scale": round(scale, 8), "biases": tuple(round(bias, 6) for bias in biases)}
        fitted.append(target.model_copy(update=update))
    probabilities = answers.probabilities(fitted, scores)
    for index, target in enumerate(fitted):
        if target.kind == "multi" or (target.tune_threshold and len(target.labels) == 2):
            fitted[index] = _with_threshold(fitted, index, probabilities, validation)
    return tuple(
        _with_record(target, probabilities[target.name], validation.gold[:, place], validation)
        for target, place in answers.with_columns(fitted)
    )


def _with_record(target: Target, probabilities: Floats, gold: Bools, validation: Examples) -> Target:
    rows = having(validation.cases, target)
    record = count_bins("validation", target.labels, probabilities[rows], gold[rows])
    return target.model_copy(update={"held_out": record})


def _with_threshold(
    targets: Sequence[Target], index: int, probabilities: dict[str, Floats], validation: Examples
) -> Target:
    """One of the thresholds within a whisker of the best F1: which is the very best is partly luck."""
    target = targets[index]
    rows = having(validation.cases, target)
    gold = validation.gold[rows, answers.columns(targets)[target.name]]
    average: Average = "micro" if target.kind == "multi" else "macro"
    trials = [target.model_copy(update={"threshold": round(float(cut), 3)}) for cut in _THRESHOLDS]
    chosen = [
        answers.decide([*targets[:index], trial, *targets[index + 1 :]], probabilities) for trial in trials
    ]
    f1 = Counts.of(gold, np.array([one[target.name][rows] for one in chosen])).averaged(average)["f1"]
    near_best = np.flatnonzero(f1 >= f1.max() - _WHISKER)
    # For true probabilities, micro-F1 is best at a threshold of half itself (Lipton et al. 2014).
    aim = f1.max() / 2 if target.kind == "multi" else np.median(_THRESHOLDS[near_best])
    return trials[int(near_best[np.abs(_THRESHOLDS[near_best] - aim).argmin()])]
