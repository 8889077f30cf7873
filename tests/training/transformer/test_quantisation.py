import numpy as np
import torch

from decidendi.runtime.sessions import open_session
from decidendi.training.export import export
from decidendi.training.transformer.graphs import drift
from decidendi.training.transformer.quantisation import quantise


def test_one_large_channel_does_not_drown_the_rest(tmp_path):
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(64, 16), torch.randn(2, 1, 50, 64)
    inputs[..., 7] *= 200
    layer.weight.data[:, 7] /= 200
    export(layer, {"states": inputs[0]}, ["out"], {}, tmp_path / "fp32.onnx")
    quantise(tmp_path / "fp32.onnx", tmp_path / "int8.onnx", [{"states": inputs[0].numpy()}])
    [[rounded]] = open_session(tmp_path / "int8.onnx").run(None, {"states": inputs[1].numpy()})
    # With one scale for all channels, the others would round to zero, and this would be near 1.
    assert 0.001 < drift(layer(inputs[1])[0].detach().numpy(), rounded) < 0.05


def test_rows_that_do_not_spread_cannot_vouch_for_a_graph():
    assert drift(np.ones((1, 2)), np.ones((1, 2))) == np.inf
