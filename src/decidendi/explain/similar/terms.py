"""Texts as TF-IDF vectors of hashed words and word pairs, which need no vocabulary and suit any language."""

import re
import zlib
from collections.abc import Sequence

import numpy as np

from decidendi.documents.words import UNSPACED
from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.tokens import BREAK, WordCache

BUCKETS = 1 << 22
KEPT = 1000
"""The terms that stand for a case. This bounds the size of an index and the time of a query."""

_WORDS = BUCKETS // 2
"""Words take the buckets below this, and pairs the rest."""

# In a script with no space between words, each character counts as one.
# Python's \w leaves out combining marks, which are the vowels of Indian scripts.
_WORD = re.compile(rf"[{UNSPACED}]|(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])+")
# A token's id is a signed 32-bit number, and a hash an unsigned one.
_SHIFT = 1 << 31


class _Hashes(WordCache):
    def ids(self, word: str) -> list[int]:
        return [zlib.crc32(part.encode()) - _SHIFT - 1 for part in _WORD.findall(word.casefold())]


_HASHES = _Hashes()


def find_terms(sentences: Sequence[str]) -> tuple[Ints, Ints]:
    """Each occurrence of a term, and its sentence. Digits are left out: dates and sums match by chance."""
    tokens = _HASHES.tokens(sentences)
    hashes = tokens.ids.astype(np.int64) + _SHIFT
    single = np.flatnonzero(tokens.ids != BREAK)
    pair = single[tokens.ids[single + 1] != BREAK]
    joined = hashes[pair] * 1_000_003 + (hashes[pair + 1] >> 7)
    terms = np.concatenate([hashes[single] % _WORDS, _WORDS + joined % _WORDS])
    return terms.astype(np.int32), tokens.sentence[np.concatenate([single, pair])]


def count_terms(sentences: Sequence[str]) -> tuple[Ints, Ints]:
    """The distinct terms in order, and how often each occurs."""
    return np.unique(find_terms(sentences)[0], return_counts=True)


def inverse_frequencies(frequencies: Ints, cases: int) -> Floats:
    """Each term's weight, from the number of cases that have it. A term of no case weighs nothing."""
    idf: Floats = np.log((1 + cases) / np.maximum(frequencies, 1)) * (frequencies > 0)
    # In a large corpus most pairs are rare by chance, and would crowd out the terms that tell something.
    idf[_WORDS:][frequencies[_WORDS:] < min(10, cases // 700)] = 0
    return idf.astype(np.float32)


def weigh(terms: Ints, counts: Ints, idf: Floats) -> tuple[Ints, Floats]:
    """The weightiest terms, in order, as a vector of unit length."""
    values = (1 + np.log(counts)) * idf[terms]
    kept = np.sort(np.argsort(-values, kind="stable")[:KEPT])
    kept = kept[values[kept] > 0]
    return terms[kept], (values[kept] / np.linalg.norm(values[kept])).astype(np.float32)


def closest_sentence(sentences: Sequence[str], terms: Ints, values: Floats) -> int:
    """The sentence that holds most of a query's weight for its length."""
    found, sentence = find_terms(sentences)
    shared = np.isin(found, terms, kind="table")
    places = np.searchsorted(terms, found[shared])
    which, place = np.divmod(np.unique(sentence[shared] * len(terms) + places), len(terms))
    weights = np.bincount(which, values[place], len(sentences))
    # The 40 keeps a heading of three words from winning by its shortness.
    return int(np.argmax(weights / np.sqrt(40 + np.bincount(sentence, minlength=len(sentences)))))
