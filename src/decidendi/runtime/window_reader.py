"""Documents become one vector for each window, in ONNX Runtime or, on a GPU, in torch."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from types import ModuleType

import numpy as np

from decidendi.errors import DecidendiError
from decidendi.runtime import tokens, windows
from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.devices import core_count
from decidendi.runtime.sessions import open_session
from decidendi.runtime.vector_cache import VectorCache
from decidendi.runtime.windows import Layout, WindowCutter

GRAPH, WEIGHTS, ARCHITECTURE = "encode.onnx", "encode.safetensors", "encode.json"

Encode = Callable[[Sequence[Ints]], Floats]
"""Windows become vectors, a row each. A row starts with the window's own scores."""


class GraphEncoder:
    """One window a call, and one call on each core. So nothing is padded, no core waits for another, and
    the int8 scales that a call finds for its input owe nothing to any other window.
    """

    def __init__(self, path: Path, layout: Layout) -> None:
        self._session, self._layout = open_session(path, threads=1), layout

    def __call__(self, windows: Sequence[Ints]) -> Floats:
        return np.vstack(self.each(windows))

    def each(self, windows: Sequence[Ints]) -> list[Floats]:
        longest_first = np.argsort([-len(window) for window in windows], kind="stable")
        with ThreadPoolExecutor(core_count()) as cores:
            outputs = list(cores.map(self._run, (windows[index] for index in longest_first)))
        return [outputs[place] for place in longest_first.argsort()]

    def _run(self, window: Ints) -> Floats:
        output: Floats = self._session.run(None, self._layout.feed(window))[0]
        return output


class WindowReader:
    def __init__(self, folder: Path, device: str, cache: Path | None = None) -> None:
        self.cutter = WindowCutter(folder)
        self.encode: Encode
        if device == "cpu" and (folder / GRAPH).exists():
            self.encode, sources = GraphEncoder(folder / GRAPH, self.cutter.layout), [GRAPH]
        else:
            self.encode = torch_networks(folder).TorchEncoder(folder, self.cutter.layout, device)
            sources = [WEIGHTS, ARCHITECTURE]
        files = [folder / name for name in [*sources, windows.FILE, tokens.FILE]]
        self._cache = VectorCache(cache, device, files) if cache else None

    def read(self, documents: Sequence[Sequence[str]]) -> list[Floats]:
        """For each document, given as its sentences: [windows, width]."""
        return self._cache.get(documents, self._read) if self._cache else self._read(documents)

    def _read(self, documents: Sequence[Sequence[str]]) -> list[Floats]:
        if not documents:
            return []
        cut = [one.windows() for one in self.cutter.cut(documents)]
        vectors = self.encode([window for one in cut for window in one])
        return np.split(vectors, np.cumsum([len(one) for one in cut])[:-1])


def torch_networks(folder: Path) -> ModuleType:
    """Imported by name and only now, since the plain install has no torch."""
    try:
        return import_module("decidendi.training.transformer.running")
    except ModuleNotFoundError as error:
        raise DecidendiError(
            f"{folder}: on a GPU, or where its export failed, a model runs in torch and needs the 'train' "
            f'extra ({error.name} is missing). In your checkout of decidendi, run: pip install ".[train]"'
        ) from error
