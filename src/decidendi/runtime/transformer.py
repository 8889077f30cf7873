"""Runs a `windows` or a `hierarchical` model: an encoder over windows, then a network over their vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from decidendi.courts.preparation import Prepared
from decidendi.runtime.arrays import Floats
from decidendi.runtime.devices import choose_device
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.sessions import open_session
from decidendi.runtime.window_reader import WindowReader, torch_networks

GRAPH, WEIGHTS = "combine.onnx", "combine.safetensors"

_OCCLUDED_AT_ONCE = 256


@dataclass(frozen=True)
class Encoded:
    sentences: Sequence[str]
    vectors: Floats
    """[windows, width]."""


def graph_combiner(path: Path) -> Callable[[Floats], Floats]:
    session = open_session(path, threads=1)
    return lambda vectors: session.run(None, {"vectors": vectors})[0][0]


class WindowsScorer:
    heavy = True

    def __init__(
        self, folder: Path, manifest: Manifest, device: str = "auto", cache: Path | None = None
    ) -> None:
        device = choose_device(device)
        self.reader = WindowReader(folder, device, cache)
        self._manifest = manifest
        self._columns = sum(len(target.labels) for target in manifest.targets)
        self._combine: Callable[[Floats], Floats] = (
            graph_combiner(folder / GRAPH)
            if device == "cpu" and (folder / GRAPH).exists()
            else torch_networks(folder).TorchCombiner(folder, manifest, device)
        )

    def encode(self, documents: Sequence[Prepared]) -> list[Encoded]:
        sentences = [document.sentences for document in documents]
        return list(map(Encoded, sentences, self.reader.read(sentences)))

    def combine(self, encoded: Encoded) -> Floats:
        return self._combine(encoded.vectors)

    def occlude(self, encoded: Encoded) -> Floats:
        return self.occlude_sentences(encoded, range(len(encoded.sentences)))

    def occlude_sentences(self, encoded: Encoded, sentences: Sequence[int]) -> Floats:
        """Only the windows that hold a sentence are encoded again: one, or two where they overlap."""
        [cut] = self.reader.cutter.cut([encoded.sentences])
        scores = np.tile(self.combine(encoded), (len(sentences), 1))
        changes = [(row, one, places) for row, one in enumerate(sentences) if (places := cut.windows_of(one))]
        vectors = encoded.vectors.copy()
        for start in range(0, len(changes), _OCCLUDED_AT_ONCE):
            block = changes[start : start + _OCCLUDED_AT_ONCE]
            masked = [cut.without(place, range(one, one + 1)) for _, one, places in block for place in places]
            fresh = iter(self.reader.encode(masked))
            for row, _, places in block:
                vectors[places] = [next(fresh) for _ in places]
                scores[row] = self._combine(vectors)
                vectors[places] = encoded.vectors[places]
        return scores

    def occlude_windows(self, encoded: Encoded) -> Floats:
        """The scores with each window masked in turn: [windows, columns]."""
        vectors = encoded.vectors
        return np.array([self._combine(self._masked(vectors, place)) for place in range(len(vectors))])

    def window_scores(self, vectors: Floats) -> Floats:
        """What the encoder makes of each window alone: [windows, columns]."""
        return vectors[:, : self._columns]

    def _masked(self, vectors: Floats, place: int) -> Floats:
        # Scores of zero would still count in a maximum or a vote, so the window is left out.
        return np.delete(vectors, place, axis=0) if len(vectors) > 1 else np.zeros_like(vectors)


class HierarchicalScorer(WindowsScorer):
    def window_scores(self, vectors: Floats) -> Floats:
        if self._manifest.settings["fine_tune"]:
            return super().window_scores(vectors)
        # A frozen encoder has learnt no scores of its own.
        return np.array([self._combine(vector[None]) for vector in vectors])

    def _masked(self, vectors: Floats, place: int) -> Floats:
        masked = vectors.copy()
        masked[place] = 0
        return masked
