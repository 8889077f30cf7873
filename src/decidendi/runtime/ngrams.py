"""TF-IDF over the token 1- and 2-grams of each sentence."""

from dataclasses import dataclass

import numpy as np

from decidendi.runtime.arrays import Bools, Floats, Ints
from decidendi.runtime.tokens import BREAK, Tokens


def ngram_keys(tokens: Tokens) -> tuple[Ints, Ints]:
    """Each n-gram as one integer, and the index of its first token. None spans a sentence's end."""
    ids = tokens.ids.astype(np.int64)
    single = np.flatnonzero(ids != BREAK)
    pair = single[ids[single + 1] != BREAK]
    return np.concatenate([ids[single], ids[pair] << 32 | ids[pair + 1]]), np.concatenate([single, pair])


def sum_rows(values: Floats, groups: Ints, count: int) -> Floats:
    """The sum of the rows in each of `count` groups. `groups` is sorted, and a group may be empty."""
    sums = np.zeros((count, *values.shape[1:]), dtype=values.dtype)
    firsts = np.flatnonzero(np.diff(groups, prepend=-1))
    if len(firsts):
        sums[groups[firsts]] = np.add.reduceat(values, firsts)
    return sums


@dataclass(frozen=True)
class Ngrams:
    """A document's vector holds (1 + log count) * idf for each known n-gram, scaled to unit length."""

    keys: Ints
    """Sorted."""
    idf: Floats

    def vector(self, tokens: Tokens) -> tuple[Ints, Floats]:
        """The features that occur, in order, and their values."""
        features, counts = self._count(ngram_keys(tokens)[0])
        values = self._weigh(features, counts)
        return features, (values / (np.linalg.norm(values) or 1)).astype(np.float32)

    def project(self, tokens: Tokens, weights: Floats) -> Floats:
        """The document's vector times `weights`."""
        features, values = self.vector(tokens)
        return np.einsum("f,fc->c", values, weights[features])  # type: ignore[no-any-return]

    def project_occluded(self, tokens: Tokens, weights: Floats) -> Floats:
        """The same with each sentence left out in turn. Only that sentence's own features change."""
        keys, firsts = ngram_keys(tokens)
        distinct, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
        places, known = self._find(distinct)
        kept = known[inverse]
        pairs, inside = np.unique(
            tokens.sentence[firsts[kept]] * len(distinct) + inverse[kept], return_counts=True
        )
        sentence, which = np.divmod(pairs, max(len(distinct), 1))
        whole = self._weigh(places, counts) * known
        rest = self._weigh(places[which], counts[which] - inside)
        count = len(tokens.lengths)
        lost = sum_rows((whole[which] - rest)[:, None] * weights[places[which]], sentence, count)
        squares = whole @ whole - np.bincount(sentence, whole[which] ** 2 - rest**2, minlength=count)
        # A value that occurs is at least 1, so less than that is the rounding left by an emptied document.
        scale = np.where(squares > 0.5, np.maximum(squares, 0.5) ** -0.5, 0)
        result: Floats = (np.einsum("f,fc->c", whole, weights[places]) - lost) * scale[:, None]
        return result

    def _find(self, keys: Ints) -> tuple[Ints, Bools]:
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return places, self.keys[places] == keys

    def _count(self, keys: Ints) -> tuple[Ints, Ints]:
        distinct, counts = np.unique(keys, return_counts=True)
        places, known = self._find(distinct)
        return places[known], counts[known]

    def _weigh(self, features: Ints, counts: Ints) -> Floats:
        values: Floats = (np.log(np.maximum(counts, 1)) + (counts > 0)) * self.idf[features]
        return values
