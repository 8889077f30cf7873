"""Runs a `scan` model: a linear part over n-grams, plus a pooled convolution, plus the gist if it has one.

No part looks across a sentence's ends, and each reduces a document to sums and maxima over its
tokens. Masking a sentence leaves its tokens out, so every sentence is occluded exactly, in one pass.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from decidendi.courts.preparation import Prepared
from decidendi.runtime import tokens as tokenizing
from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.gist import Gist
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.ngrams import unpacked
from decidendi.runtime.phrases import stored_ngrams
from decidendi.runtime.sessions import open_session
from decidendi.runtime.tokens import BREAK, Tokens, WordTokenizer

ENCODE, COMBINE, LINEAR = "encode.onnx", "combine.onnx", "linear.safetensors"
POOLED = ("sums", "totals", "peaks")

# Few enough tokens for the network's activations to stay in the processor's cache.
_RUN_TOKENS = 1024
# A larger product wakes BLAS's threads, whose waiting costs many times the work on a busy machine.
_POOLED_AT_ONCE = 120
_OCCLUDED_AT_ONCE = 64


def network_inputs(tokens: Tokens) -> tuple[Ints, Floats]:
    """Each token between its neighbours, which are BREAK at a sentence's ends, and where the token stands.

    That is how far through the document it is, and how near to either end.
    """
    ids = tokens.ids
    places = np.flatnonzero(ids != BREAK)
    before = np.arange(len(places), dtype=np.float32)
    share = before / max(len(places), 1)
    # Place -1 is the document's last BREAK.
    trigrams = np.column_stack([ids[places - 1], ids[places], ids[places + 1]])
    return trigrams, np.column_stack([share, share**2, 200 / (200 + before), 200 / (200 + before[::-1])])


class ScanScorer:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._words = WordTokenizer(folder / tokenizing.FILE)
        self._encode = open_session(folder / ENCODE, threads=1)
        self._combine = open_session(folder / COMBINE, threads=1)
        linear = load_file(folder / LINEAR)
        self._ngrams = stored_ngrams(linear)
        self._weights = unpacked(linear)
        self._biases = linear["biases"]
        self._gist = Gist.load(folder) if manifest.settings.get("gist") else None
        self._shape = tuple(self._combine.get_inputs()[0].shape[1:])

    def encode(self, documents: Sequence[Prepared]) -> list[Tokens]:
        # The network runs in `combine` and `occlude`, which pool as they go: a vector for every token of a
        # long case would take gigabytes.
        return [self._words.tokens(document.sentences) for document in documents]

    def combine(self, encoded: Tokens) -> Floats:
        heads, channels = self._shape
        sums, totals, peaks = np.zeros(self._shape), np.zeros(heads), np.zeros(channels)
        for attention, features, _ in self._runs(encoded):
            for start in range(0, len(features), _POOLED_AT_ONCE):
                rows = slice(start, start + _POOLED_AT_ONCE)
                sums += attention[rows].T @ features[rows]
            totals += attention.sum(axis=0)
            peaks = np.maximum(peaks, features.max(axis=0, initial=0))
        linear = self._ngrams.project(encoded, self._weights) + self._biases
        scores: Floats = self._network(sums[None], totals[None], peaks[None])[0] + linear
        if self._gist:
            self._gist.add(scores, encoded)
        return scores

    def occlude(self, encoded: Tokens) -> Floats:
        count, (heads, channels) = len(encoded.lengths), self._shape
        sums = np.empty((count, heads, channels), dtype=np.float32)
        totals, peaks = np.empty((count, heads)), np.empty((count, channels), dtype=np.float32)
        row = 0
        for attention, features, ends in self._runs(encoded):
            for start, end in pairwise([0, *ends]):
                np.matmul(attention[start:end].T, features[start:end], out=sums[row])
                totals[row] = attention[start:end].sum(axis=0)
                features[start:end].max(axis=0, initial=0, out=peaks[row])
                row += 1
        # One sentence may hold nearly all of a head's attention, so the rest is found in double precision.
        whole, totals, peaks = (
            sums.sum(axis=0, dtype=np.float64),
            totals.sum(axis=0) - totals,
            _highest_other(peaks),
        )
        blocks = (slice(start, start + _OCCLUDED_AT_ONCE) for start in range(0, count, _OCCLUDED_AT_ONCE))
        network = np.vstack([self._network(whole - sums[rows], totals[rows], peaks[rows]) for rows in blocks])
        scores: Floats = network + self._ngrams.project_occluded(encoded, self._weights) + self._biases
        if self._gist:
            self._gist.add_occluded(scores, encoded)
        return scores

    def _runs(self, tokens: Tokens) -> Iterator[tuple[Floats, Floats, list[int]]]:
        """Each token's attention and features, in runs of whole sentences, with the sentences' ends."""
        trigrams, positions = network_inputs(tokens)
        ends = np.cumsum(tokens.lengths)
        start = 0
        for run in np.split(ends, np.flatnonzero(np.diff(ends // _RUN_TOKENS)) + 1):
            if len(run):
                feed = {"trigrams": trigrams[start : run[-1]], "positions": positions[start : run[-1]]}
                attention, features = self._encode.run(None, feed)
                yield attention, features, (run - start).tolist()
                start = run[-1]

    def _network(self, *pooled: Floats) -> Floats:
        feed = {name: values.astype(np.float32) for name, values in zip(POOLED, pooled, strict=True)}
        scores: Floats = self._combine.run(None, feed)[0]
        return scores


def _highest_other(peaks: Floats) -> Floats:
    """For each row, the maximum of all the other rows, or 0."""
    highest = peaks.max(axis=0)
    is_top = np.arange(len(peaks))[:, None] == peaks.argmax(axis=0)
    others: Floats = np.where(is_top, np.where(is_top, 0, peaks).max(axis=0), highest)
    return others
