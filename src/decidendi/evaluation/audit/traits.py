"""All that the checks need of a case's text, taken in one reading."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from decidendi.corpora.duplicates import Sketch
from decidendi.corpora.ruling_wording import find_ruling_wording
from decidendi.corpora.word_hashes import Hashes, hash_runs, hash_words, split_words
from decidendi.corpora.years import opening_year
from decidendi.courts.court import Label
from decidendi.documents.paragraphs import find_numbers, find_paragraphs

Terms = NDArray[np.uint32]

TERM_BITS = 22
OPENING_WORDS = 80
_HEAD_CHARACTERS = 2000
_NUMBER_ON_A_LINE = re.compile(r"\n[0-9]{1,4}\.(?![0-9])")


@dataclass(frozen=True, eq=False)
class Traits:
    first_number: int
    """That of the first numbered paragraph, or 0."""
    words: int
    year: int | None
    """The latest that the opening names."""
    ruling_wording: str | None
    opening: Terms = field(repr=False)
    phrases: Terms | None = field(repr=False)
    sketch: Sketch = field(repr=False)
    stated: Mapping[str, Label] = field(default_factory=dict)

    @classmethod
    def of(cls, text: str, *, phrases: bool, stated: Mapping[str, Label] | None = None) -> "Traits":
        head = text[:_HEAD_CHARACTERS]
        numbers = (number.value for number in find_numbers(head, find_paragraphs(head)) if number.own)
        words = hash_words(words_of(text))
        return cls(
            first_number=next(numbers, 0),
            words=len(words),
            year=opening_year(text),
            ruling_wording=find_ruling_wording(text),
            opening=terms_of(words[:OPENING_WORDS]),
            phrases=terms_of(words) if phrases else None,
            sketch=Sketch.of_words(words),
            stated=stated or {},
        )


def words_of(text: str) -> list[bytes]:
    """Without paragraph numbers, which are a shortcut of their own and differ between copies."""
    return split_words(_NUMBER_ON_A_LINE.sub("\n", f"\n{text}"))


def terms_of(words: Hashes) -> Terms:
    """The distinct words and pairs of words, as indexes below 2 ** TERM_BITS."""
    terms = np.sort(_indexes(words))
    distinct: Terms = terms[np.diff(terms, prepend=2**TERM_BITS) != 0]
    return distinct


def spell_term(term: int, words: list[bytes]) -> str | None:
    """The word or pair of words that has this index."""
    for place in np.flatnonzero(_indexes(hash_words(words)) == term).tolist():
        run = words[place : place + 1] if place < len(words) else words[place - len(words) :][:2]
        return b" ".join(run).decode(errors="replace")
    return None


def _indexes(words: Hashes) -> Terms:
    runs = np.concatenate([hash_runs(words, 1), hash_runs(words, 2)])
    return (runs >> np.uint64(64 - TERM_BITS)).astype(np.uint32)
