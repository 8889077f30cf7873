import numpy as np
import pytest
import torch

from decidendi.corpora.corpus import Case
from decidendi.runtime.manifest import Target
from decidendi.training.calibration import blend, calibrate
from decidendi.training.examples import Examples
from decidendi.training.shelf import Shelf


def test_blending_recovers_the_true_scale_and_bias_and_ignores_noise():
    random = np.random.default_rng(0)
    logits = random.normal(0, 2, (20_000, 1))
    gold = torch.tensor(random.random(logits.shape) < 1 / (1 + np.exp(-logits)))
    parts = torch.tensor(np.array([4 * (logits - 0.5), random.normal(0, 2, logits.shape)]))
    target = Target(name="t", kind="multi", labels=("a",), base_rates=(0.5,), biases=(0.0,))
    weights, biases = blend(target, parts, gold, torch.ones(gold.shape))
    assert weights == pytest.approx([0.25, 0], abs=0.03)
    assert biases == pytest.approx([0.5], abs=0.06)


@pytest.mark.parametrize("seed", range(5))
def test_the_threshold_of_true_probabilities_is_half_their_f1_whatever_the_sample(seed):
    random = np.random.default_rng(seed)
    logits = random.normal(-2, 2.5, (800, 8))
    gold = random.random(logits.shape) < 1 / (1 + np.exp(-logits))
    labels = tuple("abcdefgh")
    target = Target(name="t", kind="multi", labels=labels, base_rates=(0.2,) * 8, biases=(0.0,) * 8)
    cases = [Case(str(number), str, {"t": ()}) for number in range(len(gold))]
    [fitted] = calibrate([target], logits, Examples(cases, Shelf(), gold, np.ones_like(gold)))
    assert fitted.threshold == 0.35
