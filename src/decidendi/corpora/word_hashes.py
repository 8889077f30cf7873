"""Words and runs of words as hashes, for comparing the texts of a whole corpus quickly."""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_TYPOGRAPHY = "\xa0\u202f\ufeff‘’“”«»–—‑"
_WORD_BYTES = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))


def split_words(text: str) -> list[bytes]:
    """In lower case, without punctuation. Bytes split several times faster than a pattern matches."""
    text = text.lower()
    for mark in _TYPOGRAPHY:
        text = text.replace(mark, " ")
    return text.encode(errors="replace").translate(_WORD_BYTES).split()


def hash_words(words: Sequence[bytes]) -> Hashes:
    return np.fromiter(map(zlib.crc32, words), np.uint64, len(words))


def hash_runs(words: Hashes, length: int) -> Hashes:
    """A hash for each run of `length` hashed words."""
    count = max(len(words) - length + 1, 0)
    runs = np.zeros(count, np.uint64)
    for offset in range(length):
        runs = (runs + words[offset : offset + count]) * _MIXER
        runs ^= runs >> np.uint64(29)
    return runs
