"""A torch module becomes an ONNX file."""

import warnings
from collections.abc import Mapping
from pathlib import Path

import torch
from torch import Tensor, nn


def export(
    module: nn.Module,
    inputs: Mapping[str, Tensor],
    outputs: list[str],
    free_axes: Mapping[str, Mapping[int, str]],
    path: Path,
) -> None:
    """`inputs` are samples, in the order of `forward`'s arguments, and `free_axes` those of any size."""
    # The tracing exporter takes a second where the newer one takes ten, and records no paths of this machine.
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=free_axes,
            opset_version=18,
            dynamo=False,
        )
