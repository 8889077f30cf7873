"""The phrases that a corpus's training cases use most, each scaled by how well it parts the labels."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from decidendi.errors import DecidendiError
from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.manifest import Frozen
from decidendi.runtime.phrases import Phrases, phrase_keys
from decidendi.runtime.tokens import Tokens, WordTokenizer
from decidendi.training.examples import Examples
from decidendi.training.shelf import Shelf
from decidendi.training.vocabulary import fit_ngrams

_SMOOTHING = 5.0


class PhraseSettings(Frozen):
    longest: int = Field(default=5, gt=0, le=8)
    """In tokens."""
    end_tokens: int = Field(default=150, gt=0)
    """So many tokens from the end, a phrase counts for half."""
    contexts: list[Annotated[list[str], Field(min_length=1)]] = []
    """Lists of words. In a sentence with a word of a list, short phrases are also features of their own."""


def fit_phrases(
    documents: Shelf[Tokens], examples: Examples, words: WordTokenizer, settings: PhraseSettings, size: int
) -> Phrases:
    cues = [
        (context, _cue_key(word, words, settings.longest))
        for context, group in enumerate(settings.contexts)
        for word in group
    ]
    form = settings.longest, settings.end_tokens, np.array(cues, dtype=np.int64).reshape(-1, 2)
    unfitted = Phrases(np.zeros(0, dtype=np.int64), np.zeros(0), *form)
    keys = fit_ngrams(documents, size, unfitted.occurrences).keys
    unscaled = replace(unfitted, keys=keys, idf=np.ones(len(keys)))
    return replace(unscaled, idf=_contrast(documents, examples, unscaled))


def _cue_key(word: str, words: WordTokenizer, longest: int) -> Ints:
    tokens = words.tokens([word])
    if not 0 < (length := int(tokens.lengths[0])) <= longest:
        raise DecidendiError(f"settings: phrases.contexts: {word!r} has {length} tokens, not 1 to {longest}")
    key: Ints = phrase_keys(tokens, length)[-1][0][0]
    return key


def _contrast(documents: Shelf[Tokens], examples: Examples, phrases: Phrases) -> Floats:
    """The root of naive Bayes's log-count ratio (Wang and Manning 2012), at its largest over labels."""
    sides = np.stack([examples.gold & examples.known, ~examples.gold & examples.known], axis=1)
    totals = np.full((len(phrases.keys), *sides.shape[1:]), _SMOOTHING, dtype=np.float32)
    for tokens, side in zip(documents, sides, strict=True):
        features, values = phrases.values(tokens)
        totals[features] += values[:, None, None] * side
    shares = totals / totals.sum(axis=0, dtype=np.float64)
    contrast: Floats = np.sqrt(np.abs(np.log(shares[:, 0] / shares[:, 1])).max(axis=1)).astype(np.float32)
    return contrast
