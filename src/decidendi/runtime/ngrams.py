"""TF-IDF over the token 1- and 2-grams of each sentence."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from decidendi.runtime.arrays import Bools, Floats, Ints
from decidendi.runtime.tokens import BREAK, Tokens

_OCCLUDED_AT_ONCE = 128


def single_keys(tokens: Tokens) -> tuple[Ints, Ints]:
    """Each token's id, and its index."""
    places = np.flatnonzero(tokens.ids != BREAK)
    return tokens.ids[places].astype(np.int64), places


def ngram_keys(tokens: Tokens) -> tuple[Ints, Ints]:
    """Each n-gram as one integer, and the index of its first token. None spans a sentence's end."""
    keys, places = single_keys(tokens)
    following = tokens.ids[places + 1]
    paired = following != BREAK
    return np.concatenate([keys, (keys << 32 | following)[paired]]), np.concatenate([places, places[paired]])


def packed(weights: Floats) -> dict[str, Ints | Floats]:
    """A byte for each weight, in steps that are finest near zero, where most weights lie."""
    scales = np.abs(weights).max(axis=0).clip(min=1e-12) / 127**2
    return {
        "weights": (np.sign(weights) * np.sqrt(np.abs(weights) / scales)).round().astype(np.int8),
        "scales": scales,
    }


def unpacked(arrays: Mapping[str, Floats]) -> Floats:
    weights: Floats = arrays["weights"].astype(np.float32)
    weights *= np.abs(arrays["weights"])
    weights *= arrays["scales"]
    return weights


def sum_rows(values: Floats, groups: Ints, count: int) -> Floats:
    """The sum of the rows in each of `count` groups. `groups` is sorted, and a group may be empty."""
    sums = np.zeros((count, *values.shape[1:]), dtype=values.dtype)
    firsts = np.flatnonzero(np.diff(groups, prepend=-1))
    if len(firsts):
        sums[groups[firsts]] = np.add.reduceat(values, firsts)
    return sums


def _tally(keys: Ints, amounts: Floats | None) -> tuple[Ints, Floats]:
    """The distinct keys, sorted, and the sum of each one's amounts."""
    if amounts is None:
        distinct, counts = np.unique(keys, return_counts=True)
        return distinct, counts.astype(np.float64)
    distinct, inverse = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(inverse, amounts).astype(np.float64)


class _Occlusions(NamedTuple):
    """A document's vector before scaling, and what leaving out each sentence takes from it."""

    features: Ints
    whole: Floats
    sentence: Ints
    """Sorted. With `which` and `lost`: this sentence holds so much of the value at that place of `whole`."""
    which: Ints
    lost: Floats
    scale: Floats
    """For each sentence, the scale of the rest."""


@dataclass(frozen=True)
class Ngrams:
    """A document's vector holds (1 + log count) * idf for each known n-gram, scaled to unit length."""

    keys: Ints
    """Sorted."""
    idf: Floats

    def arrays(self) -> dict[str, Ints | Floats]:
        return {"keys": self.keys, "idf": self.idf}

    def occurrences(self, tokens: Tokens) -> tuple[Ints, Ints]:
        return ngram_keys(tokens)

    def values(self, tokens: Tokens) -> tuple[Ints, Floats]:
        """The features that occur, in order, and their values before scaling."""
        keys, firsts = self.occurrences(tokens)
        distinct, counts = _tally(keys, self._amounts(tokens, firsts))
        places, known = self._find(distinct)
        return places[known], self._weigh(places[known], counts[known])

    def vector(self, tokens: Tokens) -> tuple[Ints, Floats]:
        """The features that occur, in order, and their values."""
        features, values = self.values(tokens)
        size = self._size(values).sum(keepdims=True)
        return features, (values * self._scale(size) if size.any() else values).astype(np.float32)

    def project(self, tokens: Tokens, weights: Floats) -> Floats:
        """The document's vector times `weights`."""
        features, values = self.vector(tokens)
        return np.einsum("f,fc->c", values, weights[features])  # type: ignore[no-any-return]

    def project_occluded(self, tokens: Tokens, weights: Floats) -> Floats:
        """The same with each sentence left out in turn. Only that sentence's own features change."""
        features, whole, sentence, which, lost, scale = self._occlusions(tokens)
        taken = np.empty((len(scale), weights.shape[1]))
        # In blocks: a row for every n-gram of a very long case would take hundreds of megabytes.
        for start in range(0, len(scale), _OCCLUDED_AT_ONCE):
            block = taken[start : start + _OCCLUDED_AT_ONCE]
            own = slice(*np.searchsorted(sentence, [start, start + len(block)]))
            rows = lost[own, None] * weights[features[which[own]]]
            block[:] = sum_rows(rows, sentence[own] - start, len(block))
        result: Floats = (np.einsum("f,fc->c", whole, weights[features]) - taken) * scale[:, None]
        return result

    def occluded_vectors(self, tokens: Tokens, wanted: Ints) -> Iterator[Floats]:
        """The values of the `wanted` features with each sentence left out: blocks of [sentences, wanted]."""
        features, whole, sentence, which, lost, scale = self._occlusions(tokens)
        # All the other features fall into one spare column.
        column = np.full(len(self.keys), len(wanted))
        column[wanted] = np.arange(len(wanted))
        vector = np.bincount(column[features], whole, minlength=len(wanted) + 1).astype(np.float64)
        for start in range(0, len(scale), _OCCLUDED_AT_ONCE):
            scales = scale[start : start + _OCCLUDED_AT_ONCE, None]
            own = slice(*np.searchsorted(sentence, [start, start + len(scales)]))
            block = np.tile(vector, (len(scales), 1))
            block[sentence[own] - start, column[features[which[own]]]] -= lost[own]
            yield (block[:, :-1] * scales).astype(np.float32)

    def _occlusions(self, tokens: Tokens) -> _Occlusions:
        keys, firsts = self.occurrences(tokens)
        distinct, inverse = np.unique(keys, return_inverse=True)
        amounts = self._amounts(tokens, firsts)
        counts = np.bincount(inverse, amounts).astype(np.float64)
        places, known = self._find(distinct)
        kept = known[inverse]
        pairs, inside = _tally(
            tokens.sentence[firsts[kept]] * len(distinct) + inverse[kept],
            None if amounts is None else amounts[kept],
        )
        sentence, which = np.divmod(pairs, max(len(distinct), 1))
        whole = self._weigh(places, counts) * known
        rest = self._weigh(places[which], counts[which] - inside)
        count = len(tokens.lengths)
        size = self._size(whole).sum()
        sizes = size - np.bincount(sentence, self._size(whole[which]) - self._size(rest), minlength=count)
        # An emptied document leaves only rounding.
        least = 1e-10 * size or 1
        scale = np.where(sizes > least, self._scale(np.maximum(sizes, least)), 0)
        return _Occlusions(places, whole, sentence, which, whole[which] - rest, scale)

    def _find(self, keys: Ints) -> tuple[Ints, Bools]:
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return places, self.keys[places] == keys

    def _amounts(self, tokens: Tokens, firsts: Ints) -> Floats | None:
        """What each occurrence counts for. None is 1 each."""
        return None

    def _size(self, values: Floats) -> Floats:
        """What each value adds to the size of a vector."""
        return values**2

    def _scale(self, size: Floats) -> Floats:
        return size**-0.5

    def _weigh(self, features: Ints, counts: Floats) -> Floats:
        values: Floats = (np.log(np.maximum(counts, 1)) + (counts > 0)) * self.idf[features]
        return values
