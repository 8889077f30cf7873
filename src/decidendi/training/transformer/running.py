"""A saved model's own torch modules, for a GPU, or where export failed. `runtime` imports this by name."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor

from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.windows import Layout
from decidendi.training.recipe import get_recipe
from decidendi.training.transformer.encoder import Shape, WindowEncoder
from decidendi.training.transformer.passes import encoder_inputs, in_passes, padded_lengths, pass_tokens
from decidendi.training.transformer.precision import mixed_precision, send


class TorchEncoder:
    def __init__(self, folder: Path, layout: Layout, device: str) -> None:
        self._encoder, self._layout, self._device = WindowEncoder.load(folder).to(device), layout, device

    def __call__(self, windows: Sequence[Ints]) -> Floats:
        layout, device, on_gpu = self._layout, self._device, self._device == "cuda"

        def run(group: list[int]) -> Tensor:
            return self._encoder.forward(*encoder_inputs(layout, [windows[i] for i in group], device))

        # A CPU stays in fp32, as the reference that exported graphs are held to.
        with torch.no_grad(), mixed_precision(device) if on_gpu else nullcontext():
            vectors = in_passes(padded_lengths(layout, windows), run, pass_tokens(device), on_gpu, device)
        return vectors.cpu().numpy()


class TorchCombiner:
    def __init__(self, name: str, folder: Path, manifest: Manifest, device: str) -> None:
        recipe: Any = get_recipe(manifest.recipe)
        settings = recipe.Settings.model_validate(manifest.settings)
        self._network = recipe.combiners(manifest.targets, settings, Shape.read(folder))[name]
        self._network.load_state_dict(load_file(folder / f"{name}.safetensors"))
        self._network.to(device).eval()
        self._device = device

    def __call__(self, vectors: Floats) -> Floats:
        with torch.no_grad():
            scores: Floats = self._network(send(vectors, self._device))[0].cpu().numpy()
        return scores
