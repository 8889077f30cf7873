"""An fp32 graph becomes one whose products with weights are in int8."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from decidendi.runtime.arrays import Floats
from decidendi.runtime.sessions import open_session

Feed = Mapping[str, Any]

# Without VNNI two products are added in 16 bits, and 2 * 255 * 64 just fits.
_LARGEST_WEIGHT = 64
# How much of a channel's range moves from the input to the weights. Chosen on BERT-base.
_SMOOTHING = 0.75


def quantise(source: Path, destination: Path, samples: Iterable[Feed]) -> None:
    """Weights get a scale for each column, and an input gets one in each call.

    A few of BERT's channels are thirty times as large as the rest, and would leave those three bits. So, as
    in SmoothQuant (Xiao et al. 2023), each channel is first divided by a constant that the weights take up.
    The `samples` show which channels they are.
    """
    model = onnx.load(source)
    graph = model.graph
    matrices = {one.name: one for one in graph.initializer if len(one.dims) == 2}
    # What sees one token a window is a Gemm, and stays in fp32. So do the peaks, which cost as little.
    products = defaultdict(list)
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in matrices and "/peaks/" not in node.name:
            products[node.input[0]].append(node)
    ranges = _channel_ranges(model, list(products), samples, destination)

    constants: dict[str, Any] = {}
    replacements: dict[str, list[onnx.NodeProto]] = defaultdict(list)
    for name, nodes in products.items():
        weights = [numpy_helper.to_array(matrices[node.input[1]]) for node in nodes]
        divisors = _divisors(ranges[name], np.abs(np.hstack(weights)).max(axis=1))
        constants[f"{name}.smoothing"] = 1 / divisors
        # Query, key and value share one input, which is quantised once.
        replacements[nodes[0].output[0]] += _input_nodes(name)
        for node, own in zip(nodes, weights, strict=True):
            smoothed, output = own * divisors[:, None], node.output[0]
            steps = np.abs(smoothed).max(axis=0).clip(min=1e-12) / _LARGEST_WEIGHT
            constants[f"{output}.weights"] = np.round(smoothed / steps).astype(np.int8)
            constants[f"{output}.steps"] = steps
            replacements[output] += _product_nodes(name, output)

    nodes = [new for node in graph.node for new in replacements.get(node.output[0], [node])]
    unused = {node.input[1] for own in products.values() for node in own}
    unused -= {name for node in nodes for name in node.input}
    kept = [one for one in graph.initializer if one.name not in unused]
    added = [numpy_helper.from_array(values, name) for name, values in constants.items()]
    quantised = helper.make_graph(nodes, graph.name, graph.input, graph.output, kept + added)
    onnx.save(
        helper.make_model(quantised, opset_imports=model.opset_import, ir_version=model.ir_version),
        destination,
    )


def _channel_ranges(
    model: onnx.ModelProto, names: list[str], samples: Iterable[Feed], scratch: Path
) -> dict[str, Floats]:
    """The greatest magnitude in each channel of each of the named values."""
    outputs = len(model.graph.output)
    model.graph.output.extend(map(helper.make_empty_tensor_value_info, names))
    onnx.save(model, scratch)
    del model.graph.output[outputs:]
    session = open_session(scratch, threads=1)
    found = [
        [np.abs(one).reshape(-1, one.shape[-1]).max(axis=0) for one in session.run(names, sample)]
        for sample in samples
    ]
    return {name: np.max(own, axis=0) for name, *own in zip(names, *found, strict=True)}


def _divisors(inputs: Floats, weights: Floats) -> Floats:
    # A channel that is quiet in the samples need not be in other text, so none counts below the median.
    inputs = np.maximum(inputs, np.median(inputs)).clip(min=1e-6)
    divisors: Floats = inputs**_SMOOTHING / weights.clip(min=1e-6) ** (1 - _SMOOTHING)
    return divisors


def _input_nodes(name: str) -> list[onnx.NodeProto]:
    return [
        helper.make_node("Mul", [name, f"{name}.smoothing"], [f"{name}.smooth"]),
        helper.make_node(
            "DynamicQuantizeLinear", [f"{name}.smooth"], [f"{name}.uint8", f"{name}.step", f"{name}.zero"]
        ),
    ]


def _product_nodes(name: str, output: str) -> list[onnx.NodeProto]:
    """ONNX Runtime fuses these, and the bias that follows, into one."""
    return [
        helper.make_node(
            "MatMulInteger", [f"{name}.uint8", f"{output}.weights", f"{name}.zero"], [f"{output}.int32"]
        ),
        helper.make_node("Cast", [f"{output}.int32"], [f"{output}.float"], to=onnx.TensorProto.FLOAT),
        helper.make_node("Mul", [f"{name}.step", f"{output}.steps"], [f"{output}.scales"]),
        helper.make_node("Mul", [f"{output}.float", f"{output}.scales"], [output]),
    ]
