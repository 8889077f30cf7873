import numpy as np
import pytest
import torch

from decidendi.runtime.manifest import Target
from decidendi.training.calibration import blend


def test_blending_recovers_the_true_scale_and_bias_and_ignores_noise():
    random = np.random.default_rng(0)
    logits = random.normal(0, 2, (20_000, 1))
    gold = torch.tensor(random.random(logits.shape) < 1 / (1 + np.exp(-logits)))
    parts = torch.tensor(np.array([4 * (logits - 0.5), random.normal(0, 2, logits.shape)]))
    target = Target(name="t", kind="multi", labels=("a",), base_rates=(0.5,), biases=(0.0,))
    weights, biases = blend(target, parts, gold, torch.ones(gold.shape))
    assert weights == pytest.approx([0.25, 0], abs=0.03)
    assert biases == pytest.approx([0.5], abs=0.06)
