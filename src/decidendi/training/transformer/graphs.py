"""The ONNX graphs of a saved model, each held to its torch module. Without one, that module runs."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn

from decidendi.runtime import transformer, window_reader
from decidendi.runtime.arrays import Floats
from decidendi.runtime.transformer import graph_combiner
from decidendi.runtime.window_reader import GraphEncoder
from decidendi.runtime.windows import WindowCutter
from decidendi.training.export import export
from decidendi.training.progress import Progress
from decidendi.training.transformer.encoder import Shape, WindowEncoder, save_weights
from decidendi.training.transformer.passes import encoder_inputs

INT8 = "encode.int8.onnx"


def export_encoder(folder: Path, progress: Progress) -> None:
    """Write the graph in fp32 and in int8. `keep_one_graph` chooses between them."""
    path, layout, encoder = (
        folder / window_reader.GRAPH,
        WindowCutter(folder).layout,
        WindowEncoder.load(folder),
    )
    tokens = np.random.default_rng(0).integers(encoder.model.config.vocab_size, size=layout.room)
    with _or_nothing(path, progress, "the encoder did not export, so the model will need torch to run"):
        ids, mask = map(torch.from_numpy, layout.pad([layout.frame(tokens[: layout.room // 2])]))
        if layout.fixed_length:
            export(encoder, {"ids": ids, "mask": mask}, ["vectors"], {}, path)
        else:
            export(encoder, {"ids": ids}, ["vectors"], {"ids": {1: "tokens"}}, path)
        # Tracing fixes whatever Python decided for the sample, so other lengths are tried.
        windows = [layout.frame(tokens[:3]), layout.frame(tokens)]
        with torch.no_grad():
            trained = torch.cat([encoder(*encoder_inputs(layout, [one], "cpu")) for one in windows])
        _check(GraphEncoder(path, layout)(windows), trained.numpy())
    with _or_nothing(folder / INT8, progress, "the encoder stays in fp32"):
        if path.exists():
            _quantise(path, folder / INT8)
            GraphEncoder(folder / INT8, layout)([layout.frame(tokens[:3])])


def save_combiner(network: nn.Module, folder: Path, progress: Progress) -> None:
    path, network = folder / transformer.GRAPH, network.cpu().eval()
    save_weights(network, folder / transformer.WEIGHTS)
    vectors = torch.randn(7, Shape.read(folder).size, generator=torch.Generator().manual_seed(0))
    with _or_nothing(path, progress, "the last layers did not export, so the model will need torch to run"):
        export(_OneDocument(network), {"vectors": vectors[:3]}, ["scores"], {"vectors": {0: "windows"}}, path)
        exported = graph_combiner(path)
        with torch.no_grad():
            for sample in (vectors[:1], vectors):
                _check(exported(sample.numpy()), network(sample)[0].numpy())


class _OneDocument(nn.Module):
    """The exporter would trace the default of `packing` as an input."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        return torch.as_tensor(self.network(vectors))


def _quantise(source: Path, destination: Path) -> None:
    model = onnx.load(source)
    matrices = {one.name for one in model.graph.initializer if len(one.dims) == 2}
    # The heads and the last layer, which see one token a window, are Gemm nodes and stay in fp32.
    names = [node.name for node in model.graph.node if node.op_type == "MatMul" and node.input[1] in matrices]
    # It logs advice that is not for users, and writes scratch files beside its output.
    logging.disable(logging.WARNING)
    try:
        with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
            quantize_dynamic(
                model,
                Path(scratch, INT8),
                op_types_to_quantize=["MatMul"],
                nodes_to_quantize=names,
                per_channel=True,
                # Without VNNI, two products are added in 16 bits, which 8-bit weights can overflow.
                reduce_range=True,
                weight_type=QuantType.QInt8,
                extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
            )
            Path(scratch, INT8).replace(destination)
    finally:
        logging.disable(logging.NOTSET)


def _check(exported: Floats, trained: Floats) -> None:
    if exported.shape != trained.shape or not np.allclose(exported, trained, rtol=1e-3, atol=1e-3):
        raise ValueError("its results differ from the trained network's")


@contextmanager
def _or_nothing(path: Path, progress: Progress, consequence: str) -> Iterator[None]:
    """Exporters fail in every way, and none of them may cost the training. They never see a case."""
    path.unlink(missing_ok=True)
    try:
        yield
    except Exception as error:
        path.unlink(missing_ok=True)
        cause = str(error).strip().partition("\n")[0][:200]
        progress.note(f"Note: {consequence} ({type(error).__name__}: {cause}).")
