"""The ONNX graphs of a saved model, each held to its torch module. Without one, that module runs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch
from torch import nn

from decidendi.runtime import window_reader
from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.transformer import graph_combiner
from decidendi.runtime.window_reader import GraphEncoder
from decidendi.runtime.windows import Layout, WindowCutter
from decidendi.training.export import export
from decidendi.training.progress import Progress
from decidendi.training.transformer.encoder import Shape, WindowEncoder, save_weights
from decidendi.training.transformer.passes import encoder_inputs
from decidendi.training.transformer.quantisation import quantise

SAMPLES = 4
"""How many windows set the scales of an int8 graph."""


def export_encoder(folder: Path, progress: Progress) -> None:
    path, layout, encoder = (
        folder / window_reader.GRAPH,
        WindowCutter(folder).layout,
        WindowEncoder.load(folder),
    )
    tokens = np.random.default_rng(0).integers(encoder.model.config.vocab_size, size=layout.room)
    with _or_nothing(path, progress, "the encoder did not export, so the model will need torch to run"):
        _export_windows(encoder, layout, layout.frame(tokens[: layout.room // 2]), path)
        # Tracing fixes whatever Python decided for the sample, so other lengths are tried.
        windows = [layout.frame(tokens[:3]), layout.frame(tokens)]
        with torch.no_grad():
            trained = torch.cat([encoder(*encoder_inputs(layout, [one], "cpu")) for one in windows])
        _check(GraphEncoder(path, layout)(windows), trained.numpy())


def quantise_encoder(folder: Path, samples: Sequence[Ints], progress: Progress) -> Path:
    """Write an int8 graph beside the fp32 one, if that can be done, and return its path."""
    path, layout = folder / "encode.int8.onnx", WindowCutter(folder).layout
    with _or_nothing(path, progress, "the encoder stays in fp32"):
        quantise(folder / window_reader.GRAPH, path, map(layout.feed, samples))
        GraphEncoder(path, layout)([samples[0][:3]])
    return path


def export_in_int8(
    layers: nn.Module, layout: Layout, samples: Sequence[Ints], scratch: Path, progress: Progress
) -> GraphEncoder | None:
    full, path = scratch / "fp32.onnx", scratch / "int8.onnx"
    with _or_nothing(path, progress, "the frozen layers run in torch"):
        _export_windows(layers, layout, samples[0], full)
        quantise(full, path, map(layout.feed, samples))
        return GraphEncoder(path, layout)
    return None


def drift(exact: Floats, rounded: Floats) -> float:
    """The root mean square of the difference, as a share of the exact rows' spread about their mean."""
    spread = np.linalg.norm(exact - exact.mean(axis=0))
    return float(np.linalg.norm(rounded - exact) / spread) if spread else np.inf


def save_combiners(networks: Mapping[str, nn.Module], folder: Path, progress: Progress) -> None:
    """The first reads the encoder's vectors, and each other one the rows of the one before it."""
    vectors = torch.randn(7, Shape.read(folder).size, generator=torch.Generator().manual_seed(0))
    for name, network in networks.items():
        save_weights(network.cpu().eval(), folder / f"{name}.safetensors")
        _export_combiner(network, vectors, folder / f"{name}.onnx", progress)
        with torch.no_grad():
            vectors = torch.cat([network(vector[None]) for vector in vectors])


def _export_combiner(network: nn.Module, vectors: torch.Tensor, path: Path, progress: Progress) -> None:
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


def _export_windows(module: nn.Module, layout: Layout, sample: Ints, path: Path) -> None:
    inputs = {name: torch.from_numpy(one) for name, one in layout.feed(sample).items()}
    export(module, inputs, ["vectors"], {} if layout.fixed_length else {"ids": {1: "tokens"}}, path)


def _check(exported: Floats, trained: Floats) -> None:
    if exported.shape != trained.shape or not np.allclose(exported, trained, rtol=1e-3, atol=1e-3):
        raise ValueError("its results differ from the trained network's")


@contextmanager
def _or_nothing(path: Path, progress: Progress, consequence: str) -> Iterator[None]:
    """Exporters fail in every way, and none of them may cost the training. They never see any text."""
    path.unlink(missing_ok=True)
    try:
        yield
    except Exception as error:
        path.unlink(missing_ok=True)
        cause = str(error).strip().partition("\n")[0][:200]
        progress.note(f"Note: {consequence} ({type(error).__name__}: {cause}).")
