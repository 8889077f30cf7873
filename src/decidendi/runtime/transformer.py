"""Runs a `windows` or a `hierarchical` model: an encoder over windows, then a network over their vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from decidendi.courts.preparation import Prepared
from decidendi.runtime.arrays import Floats
from decidendi.runtime.devices import choose_device
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.sessions import open_session
from decidendi.runtime.window_reader import WindowReader, torch_networks

COMBINE, SECTIONS = "combine", "sections"
"""The networks after the encoder, each saved as NAME.onnx and NAME.safetensors. Rows become one row."""

_OCCLUDED_AT_ONCE = 256


@dataclass(frozen=True)
class Encoded:
    sentences: Sequence[str]
    vectors: Floats
    """[windows, width]."""


def graph_combiner(path: Path) -> Callable[[Floats], Floats]:
    session = open_session(path, threads=1)
    return lambda vectors: session.run(None, {"vectors": vectors})[0][0]


def _open(name: str, folder: Path, manifest: Manifest, device: str) -> Callable[[Floats], Floats]:
    if device == "cpu" and (graph := folder / f"{name}.onnx").exists():
        return graph_combiner(graph)
    network: Callable[[Floats], Floats] = torch_networks(folder).TorchCombiner(name, folder, manifest, device)
    return network


class WindowsScorer:
    heavy = True

    def __init__(
        self, folder: Path, manifest: Manifest, device: str = "auto", cache: Path | None = None
    ) -> None:
        self._device = device = choose_device(device)
        self.reader = WindowReader(folder, device, cache)
        self._manifest = manifest
        self._columns = sum(len(target.labels) for target in manifest.targets)
        self._combine = _open(COMBINE, folder, manifest, device)

    def encode(self, documents: Sequence[Prepared]) -> list[Encoded]:
        sentences = [document.sentences for document in documents]
        return list(map(Encoded, sentences, self.reader.read(sentences)))

    def combine(self, encoded: Encoded) -> Floats:
        return self._scores(encoded.vectors)

    def occlude(self, encoded: Encoded) -> Floats:
        return self.occlude_sentences(encoded, range(len(encoded.sentences)))

    def occlude_sentences(self, encoded: Encoded, sentences: Sequence[int]) -> Floats:
        """Only the windows that hold a sentence are encoded again: one, or two where they overlap."""
        [cut] = self.reader.cutter.cut([encoded.sentences])
        scores = np.tile(self.combine(encoded), (len(sentences), 1))
        changes = [(row, one, places) for row, one in enumerate(sentences) if (places := cut.windows_of(one))]
        vectors, rescore = encoded.vectors.copy(), self._rescorer(encoded.vectors)
        for start in range(0, len(changes), _OCCLUDED_AT_ONCE):
            block = changes[start : start + _OCCLUDED_AT_ONCE]
            masked = [cut.without(place, range(one, one + 1)) for _, one, places in block for place in places]
            fresh = iter(self.reader.encode(masked))
            for row, _, places in block:
                vectors[places] = [next(fresh) for _ in places]
                scores[row] = rescore(vectors, places)
                vectors[places] = encoded.vectors[places]
        return scores

    def occlude_windows(self, encoded: Encoded) -> Floats:
        """The scores with each window masked in turn: [windows, columns]."""
        vectors, rescore = encoded.vectors, self._rescorer(encoded.vectors)
        return np.array([rescore(self._masked(vectors, place), [place]) for place in range(len(vectors))])

    def window_scores(self, vectors: Floats) -> Floats:
        """What the encoder makes of each window alone: [windows, columns]."""
        return vectors[:, : self._columns]

    def _scores(self, vectors: Floats) -> Floats:
        return self._combine(vectors)

    def _rescorer(self, whole: Floats) -> Callable[[Floats, Sequence[int]], Floats]:
        """Scores vectors that differ from `whole` only at the places given."""
        return lambda vectors, places: self._combine(vectors)

    def _masked(self, vectors: Floats, place: int) -> Floats:
        # Scores of zero would still count in a maximum or a vote, so the window is left out.
        return np.delete(vectors, place, axis=0) if len(vectors) > 1 else np.zeros_like(vectors)


class HierarchicalScorer(WindowsScorer):
    """Level 3 sums up each section of chunks apart, so a change to a chunk repeats only its own section."""

    def __init__(
        self, folder: Path, manifest: Manifest, device: str = "auto", cache: Path | None = None
    ) -> None:
        super().__init__(folder, manifest, device, cache)
        level3: Any = manifest.settings["level3"]
        self._size: int = level3["section"]
        self._sum_up = _open(SECTIONS, folder, manifest, self._device)

    def window_scores(self, vectors: Floats) -> Floats:
        if self._manifest.settings["fine_tune"]:
            return super().window_scores(vectors)
        # A frozen encoder has learnt no scores of its own.
        return np.array([self._scores(vector[None]) for vector in vectors])

    def _scores(self, vectors: Floats) -> Floats:
        return self._combine(self._summaries(vectors))

    def _rescorer(self, whole: Floats) -> Callable[[Floats, Sequence[int]], Floats]:
        known = self._summaries(whole)

        def rescore(vectors: Floats, places: Sequence[int]) -> Floats:
            summaries = known.copy()
            for section in {place // self._size for place in places}:
                summaries[section] = self._sum_up(vectors[section * self._size :][: self._size])
            return self._combine(summaries)

        return rescore

    def _summaries(self, vectors: Floats) -> Floats:
        starts = range(0, len(vectors), self._size)
        return np.array([self._sum_up(vectors[start : start + self._size]) for start in starts])

    def _masked(self, vectors: Floats, place: int) -> Floats:
        masked = vectors.copy()
        masked[place] = 0
        return masked
