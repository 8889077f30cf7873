"""The n-grams that a corpus's training cases use most."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from decidendi.errors import DecidendiError
from decidendi.runtime.arrays import Ints
from decidendi.runtime.ngrams import Ngrams, ngram_keys
from decidendi.runtime.tokens import Tokens

_KEYS_AT_ONCE = 8_000_000
_MOST_CANDIDATES = 5_000_000


def fit_ngrams(
    documents: Iterable[Tokens], size: int, occurrences: Callable[[Tokens], tuple[Ints, Ints]] = ngram_keys
) -> Ngrams:
    """The `size` n-grams that occur in most documents, with their inverse document frequency."""
    keys: Ints = np.zeros(0, dtype=np.int64)
    counts: Ints = np.zeros(0, dtype=np.int64)
    total = 0
    stream = (np.unique(occurrences(tokens)[0], return_counts=True)[0] for tokens in documents)
    for block in _blocks(stream):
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


def _blocks(documents: Iterable[Ints]) -> Iterator[list[Ints]]:
    block, size = [], 0
    for keys in documents:
        block.append(keys)
        if (size := size + len(keys)) >= _KEYS_AT_ONCE:
            yield block
            block, size = [], 0
    yield block


def _commonest(counts: Ints, size: int) -> Ints:
    return np.sort(np.argsort(-counts, kind="stable")[:size])
