"""Runs `svm` and `bayes`, which are linear in a document's TF-IDF vector, and `tree` and `adaboost`."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from decidendi.courts.preparation import Prepared
from decidendi.runtime.arrays import Floats
from decidendi.runtime.forest import Forest
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.ngrams import Ngrams
from decidendi.runtime.tokens import Tokens, WordCache, word_splitting

FILE = "classical.safetensors"


class HashedWords(WordCache):
    """A word's id is a hash of it, so there is no vocabulary to download or to fit."""

    def __init__(self) -> None:
        self._normalizer, self._splitter = word_splitting()

    def ids(self, word: str) -> list[int]:
        parts = self._splitter.pre_tokenize_str(self._normalizer.normalize_str(word))
        return [zlib.crc32(part.encode()) % (2**31 - 1) for part, _ in parts]


class ClassicalScorer:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        arrays = load_file(folder / FILE)
        self._words = HashedWords()
        self._ngrams = Ngrams(arrays.pop("keys"), arrays.pop("idf"))
        self._biases: Floats = arrays.pop("biases")
        self._learnt: Floats | Forest = arrays["weights"] if "weights" in arrays else Forest(**arrays)

    def encode(self, documents: Sequence[Prepared]) -> list[Tokens]:
        return [self._words.tokens(document.sentences) for document in documents]

    def combine(self, encoded: Tokens) -> Floats:
        learnt = self._learnt
        if not isinstance(learnt, Forest):
            return self._ngrams.project(encoded, learnt) + self._biases
        vector = np.zeros(len(self._ngrams.keys), dtype=np.float32)
        features, values = self._ngrams.vector(encoded)
        vector[features] = values
        scores: Floats = learnt.scores(vector[None, learnt.tested], len(self._biases))[0]
        return scores + self._biases

    def occlude(self, encoded: Tokens) -> Floats:
        learnt, width = self._learnt, len(self._biases)
        if not isinstance(learnt, Forest):
            return self._ngrams.project_occluded(encoded, learnt) + self._biases
        blocks = self._ngrams.occluded_vectors(encoded, learnt.tested)
        return (
            np.vstack([np.zeros((0, width)), *(learnt.scores(one, width) for one in blocks)]) + self._biases
        )
