"""What the salience model reads of each sentence: its words, its place, and how it relates to the rest."""

import re
import zlib
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np

from decidendi.courts.preparation import Prepared
from decidendi.runtime.arrays import Floats, Ints

WORD_BUCKETS = 1 << 16
BUCKETS = 1 << 18
"""Words are hashed into the first buckets and pairs of words into the rest, so no vocabulary is stored."""

_NOT_A_WORD = re.compile(r"[\W_]+")
_DIGIT = re.compile(r"\d")


@lru_cache(maxsize=50_000)
def _hash(word: str) -> int:
    return zlib.crc32(_DIGIT.sub("0", _NOT_A_WORD.sub("", word.lower())).encode(errors="replace"))


_MONTH_NAMES = "January February March April May June July August September October November December"
_MONTHS = [_hash(month) % WORD_BUCKETS for month in _MONTH_NAMES.split()]


@dataclass(frozen=True)
class Wording:
    """A document's words and pairs of words, each with the sentence that it stands in."""

    lengths: Ints
    """Words in each sentence."""
    paragraph: Ints
    """Each sentence's paragraph, counted from 0."""
    words: Ints
    pairs: Ints

    @classmethod
    def of(cls, prepared: Prepared) -> "Wording":
        split = [sentence.split() or [""] for sentence in prepared.sentences]
        lengths = np.array([len(words) for words in split])
        hashes = np.fromiter(map(_hash, chain.from_iterable(split)), np.int64, lengths.sum())
        before = np.roll(hashes, 1)
        before[np.cumsum(lengths) - lengths] = 0
        pairs = (before * 1_000_003 + hashes) % (BUCKETS - WORD_BUCKETS) + WORD_BUCKETS
        starts = [start for start, _ in prepared.paragraphs]
        places = np.searchsorted(starts, [start for start, _ in prepared.spans], side="right")
        paragraph = np.unique(places, return_inverse=True)[1]
        return cls(lengths, paragraph, (hashes % WORD_BUCKETS).astype(np.int32), pairs.astype(np.int32))

    @property
    def sentence(self) -> Ints:
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    def total(self, by_word: Floats) -> Floats:
        """The sum over each sentence's words."""
        return np.add.reduceat(by_word.astype(np.float64), np.cumsum(self.lengths) - self.lengths)

    @property
    def scale(self) -> Floats:
        """What each n-gram of a sentence counts for, so that long and short sentences are comparable."""
        return 1 / np.sqrt(self.lengths + 10)

    def score(self, weights: Floats) -> Floats:
        return self.total(weights[self.words] + weights[self.pairs]) * self.scale


def features(wording: Wording, scores: Floats, rarity: Floats) -> Floats:
    """[sentences, features]. `scores` are the words' own verdict, and `rarity` each word bucket's IDF."""
    lengths, paragraph = wording.lengths, wording.paragraph
    before = np.cumsum(lengths) - lengths
    after = lengths.sum() - before - lengths
    paragraph_words = np.bincount(paragraph, lengths)

    def in_paragraph(values: Floats) -> Floats:
        means: Floats = (np.bincount(paragraph, values * lengths) / paragraph_words)[paragraph]
        return means

    scores = scores - np.average(scores, weights=lengths)
    centrality, novelty, echo = _relations(wording, rarity)
    place = before / lengths.sum()
    columns = [
        *(place, np.log1p(before), np.log1p(after)),
        *(np.log(lengths), _standard(np.log(paragraph_words[paragraph]))),
        np.log1p(np.arange(len(lengths)) - np.searchsorted(paragraph, paragraph)),
        *(scores, in_paragraph(scores), _around(scores, 1), _around(scores, 4), _around(scores, 16)),
        *(centrality, in_paragraph(centrality), _around(centrality, 4)),
        *(novelty, in_paragraph(novelty), echo, in_paragraph(echo)),
        _standard(wording.total(rarity[wording.words]) / lengths),
        *_chronology(wording),
    ]
    return np.column_stack(columns)


def _relations(wording: Wording, rarity: Floats) -> tuple[Floats, Floats, Floats]:
    """How much a sentence shares with the whole, how much of it is new, and how much is said again."""
    words, lengths = wording.words, wording.lengths
    _, first, which, counts = np.unique(words, return_index=True, return_inverse=True, return_counts=True)
    weight = rarity[words].astype(np.float64)
    centrality = wording.total(weight**2 * np.log(counts)[which]) / np.sqrt(wording.total(weight**2) + 25)
    novelty = wording.total(weight * (first[which] == np.arange(len(words)))) / (wording.total(weight) + 5)
    _, which, counts = np.unique(wording.pairs, return_inverse=True, return_counts=True)
    echo = wording.total(np.log(counts)[which].clip(max=2)) / (lengths + 3)
    return _standard(centrality), _standard(novelty), _standard(echo)


def _chronology(wording: Wording) -> tuple[Floats, ...]:
    """How far the dated story has come. It may end well before the text does, where statutes follow it."""
    dated = np.minimum(wording.total(np.isin(wording.words, _MONTHS).astype(float)), 1)
    in_story = np.minimum(np.bincount(wording.paragraph, dated), 1)[wording.paragraph]
    told = np.cumsum(dated)
    share = told / max(told[-1], 1)
    return share, in_story, in_story * share, in_story * np.log1p(told[-1] - told)


def _around(values: Floats, reach: int) -> Floats:
    """The mean of the neighbours on both sides, taking those past the ends as 0."""
    sums: Floats = np.convolve(values, np.ones(2 * reach + 1))[reach:-reach] - values
    return sums / (2 * reach)


def _standard(values: Floats) -> Floats:
    standard: Floats = (values - values.mean()) / (values.std() + 1e-6)
    return standard
