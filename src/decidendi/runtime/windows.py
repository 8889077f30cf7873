"""A document's tokens become overlapping windows, each short enough for an encoder."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

import numpy as np

from decidendi.runtime import tokens as tokenizing
from decidendi.runtime.arrays import Bools, Ints
from decidendi.runtime.manifest import Frozen

FILE = "windows.json"


class Layout(Frozen):
    """How windows are cut, and how the encoder wants them."""

    size: int
    """The most tokens in a window, the special ones included."""
    overlap: int
    max_windows: int | None = None
    prefix: tuple[int, ...]
    suffix: tuple[int, ...]
    pad_id: int
    pad_left: bool = False
    fixed_length: bool = False
    """Whether every window is padded to `size`."""

    @property
    def room(self) -> int:
        """How many of the document's own tokens fit in a window."""
        return self.size - len(self.prefix) - len(self.suffix)

    def spans(self, tokens: int) -> list[tuple[int, int]]:
        """Where each window starts and ends. An empty document has one empty window."""
        starts = range(0, max(tokens - self.overlap, 1), self.room - self.overlap)
        return [(start, min(start + self.room, tokens)) for start in starts[: self.max_windows]]

    def frame(self, ids: Ints) -> Ints:
        return np.concatenate([self.prefix, ids, self.suffix], dtype=np.int32, casting="unsafe")

    def windows(self, ids: Ints) -> list[Ints]:
        return [self.frame(ids[start:end]) for start, end in self.spans(len(ids))]

    def pad(self, windows: Sequence[Ints]) -> tuple[Ints, Bools]:
        """One row of ids for each window, and which places hold a token."""
        lengths = np.array([len(window) for window in windows])
        mask = np.arange(self.size if self.fixed_length else lengths.max()) < lengths[:, None]
        mask = mask[:, ::-1].copy() if self.pad_left else mask
        ids = np.full(mask.shape, self.pad_id, dtype=np.int64)
        ids[mask] = np.concatenate(windows)
        return ids, mask

    def feed(self, window: Ints) -> dict[str, Ints | Bools]:
        """The inputs of an encoder's graph."""
        ids, mask = self.pad([window])
        return {"ids": ids, "mask": mask} if self.fixed_length else {"ids": ids}


@dataclass(frozen=True)
class Windowed:
    """One document's tokens, and which sentences and windows they fall in."""

    layout: Layout
    ids: Ints
    bounds: Ints
    """Sentence `i` is `ids[bounds[i]:bounds[i + 1]]`."""

    @cached_property
    def spans(self) -> Ints:
        return np.array(self.layout.spans(len(self.ids)), order="F")

    def windows(self) -> list[Ints]:
        return self.layout.windows(self.ids)

    def windows_of(self, sentence: int) -> range:
        start, end = self.bounds[sentence : sentence + 2]
        starts, ends = self.spans.T
        return range(ends.searchsorted(start, "right"), starts.searchsorted(end) if start < end else 0)

    def sentences_of(self, window: int) -> range:
        start, end = self.spans[window]
        return range(self.bounds[1:].searchsorted(start, "right"), self.bounds[:-1].searchsorted(end))

    def without(self, window: int, sentences: range) -> Ints:
        """The window with those sentences left out. No other token moves in to take their place."""
        start, end = self.spans[window]
        gap_start, gap_end = self.bounds[[sentences.start, sentences.stop]].clip(start, end)
        return self.layout.frame(np.concatenate([self.ids[start:gap_start], self.ids[gap_end:end]]))


class WindowCutter:
    def __init__(self, folder: Path) -> None:
        self.layout = Layout.model_validate_json((folder / FILE).read_bytes())
        self._tokenizer = tokenizing.read_tokenizer(folder / tokenizing.FILE)

    def cut(self, documents: Sequence[Sequence[str]]) -> list[Windowed]:
        """Each document is given as its sentences. All are tokenised in one call, which uses every core."""
        texts = [
            # The space marks a word's start for byte-level vocabularies; the others drop it.
            (" " if place else "") + sentence.encode(errors="replace").decode()
            for sentences in documents
            for place, sentence in enumerate(sentences)
        ]
        encodings = iter(self._tokenizer.encode_batch_fast(texts, add_special_tokens=False))
        cut = []
        for sentences in documents:
            ids = [encoding.ids for encoding in islice(encodings, len(sentences))]
            bounds = np.cumsum([0, *map(len, ids)])
            cut.append(Windowed(self.layout, np.fromiter(chain.from_iterable(ids), np.int32), bounds))
        return cut
