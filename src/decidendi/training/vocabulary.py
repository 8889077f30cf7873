"""The n-grams that a corpus's training cases use most."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from decidendi.errors import DecidendiError
from decidendi.runtime.arrays import Ints
from decidendi.runtime.ngrams import Ngrams, ngram_keys
from decidendi.runtime.tokens import Tokens

_DOCUMENTS_AT_ONCE = 1000
_MOST_CANDIDATES = 5_000_000


def fit_ngrams(documents: Iterable[Tokens], size: int) -> Ngrams:
    """The `size` n-grams that occur in most documents, with their inverse document frequency."""
    keys: Ints = np.zeros(0, dtype=np.int64)
    counts: Ints = np.zeros(0, dtype=np.int64)
    total = 0
    stream = (np.unique(ngram_keys(tokens)[0], return_counts=True)[0] for tokens in documents)
    while block := list(islice(stream, _DOCUMENTS_AT_ONCE)):
        total += len(block)
        keys, inverse = np.unique(np.concatenate([keys, *block]), return_inverse=True)
        counts = np.bincount(inverse, np.concatenate([counts, np.ones(len(inverse) - len(counts))])).astype(
            np.int64
        )
        kept = _commonest(counts, _MOST_CANDIDATES)
        keys, counts = keys[kept], counts[kept]
    if not len(keys):
        raise DecidendiError("the training cases hold no words")
    # An n-gram of one document can only be learnt by heart.
    kept = _commonest(counts, min(size, int((counts > 1).sum()) or size))
    return Ngrams(keys[kept], (np.log((1 + total) / (1 + counts[kept])) + 1).astype(np.float32))


def _commonest(counts: Ints, size: int) -> Ints:
    return np.sort(np.argsort(-counts, kind="stable")[:size])
