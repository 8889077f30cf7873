"""Cases that are copies or near copies of each other, found by MinHash in time linear in the corpus."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from decidendi.corpora.word_hashes import Hashes, hash_runs, hash_words, split_words

RESEMBLANCE = 0.8
"""Of all the four-word runs in two texts, the share that near copies have in common."""
_RUN = 4
_BIN_BITS = 7
_BAND = 4
_EMPTY = np.iinfo(np.uint32).max
_MOST_COPIES = 4
_TEMPLATE_SHARE = 0.05
_MIXED_SHARE = 0.8


@dataclass(frozen=True, eq=False)
class Sketch:
    """Half a kilobyte that stands for a text."""

    digest: bytes
    """The same for texts with the same words."""
    minima: NDArray[np.uint32]

    @classmethod
    def of(cls, text: str) -> "Sketch":
        return cls.of_words(hash_words(split_words(text)))

    @classmethod
    def of_words(cls, words: Hashes) -> "Sketch":
        # One-permutation MinHash: a run's top bits choose its bin, and each bin keeps its least run.
        runs = hash_runs(words, _RUN)
        minima = np.full(2**_BIN_BITS, _EMPTY, np.uint32)
        np.minimum.at(minima, (runs >> np.uint64(64 - _BIN_BITS)).astype(np.intp), runs.astype(np.uint32))
        return cls(blake2b(words.tobytes(), digest_size=16).digest(), minima)


def exact_copies(sketches: Sequence[Sketch]) -> list[list[int]]:
    """The indexes of each group of texts with the same words."""
    return _groups([sketch.digest for sketch in sketches])


def near_copies(sketches: Sequence[Sketch], labels: Sequence[Hashable | None]) -> list[list[int]]:
    """The indexes of each group of texts that are copies or near copies, and not one form filled in.

    Cases written from a template resemble each other too, but what they differ in decides them. A group of
    five or more is taken for a template if its labels are mixed, or if it is over a twentieth of the corpus.
    `labels` has None for a case whose labels must not be looked at.
    """
    groups = []
    for group in _groups(_components(sketches)):
        known = Counter(labels[index] for index in group if labels[index] is not None)
        mixed = bool(known) and max(known.values()) <= _MIXED_SHARE * known.total()
        if len(group) <= _MOST_COPIES or not (mixed or len(group) > _TEMPLATE_SHARE * len(sketches)):
            groups.append(group)
        else:
            groups += [[group[i] for i in same] for same in exact_copies([sketches[i] for i in group])]
    return groups


def _groups(keys: Sequence[Hashable]) -> list[list[int]]:
    members: dict[Hashable, list[int]] = {}
    for index, key in enumerate(keys):
        members.setdefault(key, []).append(index)
    return [group for group in members.values() if len(group) > 1]


def _components(sketches: Sequence[Sketch]) -> list[int]:
    """For each text, a number that it shares with those that resemble it, directly or through others."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    if not sketches:
        return []
    minima = np.stack([sketch.minima for sketch in sketches])
    pairs = _candidates(minima)
    linked = [(group[0], index) for group in exact_copies(sketches) for index in group[1:]]
    for part in np.array_split(pairs, len(pairs) // 10_000 + 1):
        one, other = minima[part[:, 0]], minima[part[:, 1]]
        filled = (one != _EMPTY) | (other != _EMPTY)
        linked += part[((one == other) & filled).sum(1) >= RESEMBLANCE * filled.sum(1)].tolist()
    links = np.array(linked, dtype=np.intp).reshape(-1, 2)
    graph = coo_array((np.ones(len(links)), tuple(links.T)), shape=(len(sketches),) * 2)
    components: list[int] = connected_components(graph, directed=False)[1].tolist()
    return components


def _candidates(minima: NDArray[np.uint32]) -> NDArray[np.intp]:
    """Pairs that agree on a band of bins. Each text meets a few of its bucket, so that none costs n²."""
    codes = []
    for band in np.split(minima, minima.shape[1] // _BAND, axis=1):
        rows = np.flatnonzero((band != _EMPTY).any(1))
        keys = hash_runs(band[rows].astype(np.uint64).ravel(), _BAND)[::_BAND]
        order = np.argsort(keys, kind="stable")
        rows, keys = rows[order], keys[order]
        for step in range(1, _MOST_COPIES):
            same = keys[step:] == keys[:-step]
            codes.append(rows[:-step][same] * len(minima) + rows[step:][same])
    return np.stack(np.divmod(np.unique(np.concatenate(codes)), len(minima)), axis=1)
