import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from decidendi.runtime.manifest import Target
from decidendi.training.progress import Progress
from decidendi.training.transformer.encoder import Shape
from decidendi.training.transformer.graphs import save_combiners
from decidendi.training.transformer.level3 import Level3, Level3Settings
from decidendi.training.transformer.packing import Packing
from decidendi.training.transformer.passes import plan_passes
from decidendi.training.transformer.pooling import Pooling

TARGETS = [
    Target(name="one", kind="single", labels=("a", "b"), base_rates=(0.5, 0.5), biases=(0, 0)),
    Target(name="any", kind="multi", labels=("c",), base_rates=(0.5,), biases=(0,)),
]
SHAPE = Shape(columns=3, width=8, layers=4, peaks=8)
NETWORKS = {way: Pooling(TARGETS, way) for way in ("attention", "max", "mean", "vote")} | {
    "added": Level3(SHAPE, Level3Settings(feed_forward=8, section=2)),
    "bilstm": Level3(SHAPE, Level3Settings(feed_forward=8, vectors="concatenated", bilstm=True)),
}


@pytest.mark.parametrize("name", NETWORKS)
def test_a_document_scores_the_same_in_a_batch_and_exported(name, tmp_path, monkeypatch):
    network, counts = NETWORKS[name].eval(), [3, 1, 5]
    vectors = torch.randn(9, SHAPE.size, generator=torch.Generator().manual_seed(0))
    alone = torch.cat([network(own) for own in vectors.split(counts)])
    level3 = isinstance(network, Level3)
    torch.testing.assert_close(network(vectors, counts if level3 else Packing(counts)), alone)
    monkeypatch.setattr(Shape, "read", lambda folder: SHAPE)
    parts = network.parts if level3 else {"combine": network}
    save_combiners(parts, tmp_path, Progress(True))
    assert {path.stem for path in tmp_path.glob("*.onnx")} == set(parts)


def test_the_poolings():
    # Two windows lean to `a` and against `c`. One, which draws the attention, is sure of `b` and `c`.
    vectors = torch.tensor([[1.0, 0, -1, 0, 0, 0], [1, 0, -1, 0, 0, 0], [0, 9, 8, 30, 30, 30]])
    pooled = {way: NETWORKS[way].eval()(vectors)[0].numpy() for way in ("attention", "max", "mean", "vote")}
    np.testing.assert_allclose(pooled["mean"], [2 / 3, 3, 2], atol=1e-6)
    np.testing.assert_allclose(pooled["max"], [1, 9, 8])
    np.testing.assert_allclose(pooled["attention"], [0, 9, 8], atol=1e-6)
    assert pooled["vote"][0] > pooled["vote"][1]
    assert pooled["vote"][2] < 0


@given(st.lists(st.integers(1, 9), min_size=1), st.integers(1, 40), st.booleans())
def test_passes_hold_every_window_once_within_their_limit(lengths, tokens, padded):
    groups = list(plan_passes(lengths, tokens, padded))
    assert sorted(index for group in groups for index in group) == list(range(len(lengths)))
    for group in groups:
        own = [lengths[index] for index in group]
        assert len(own) == 1 or len(own) * max(own) <= tokens
        assert len(set(own)) == 1 or (padded and max(own) < max(lengths))
