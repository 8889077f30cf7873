"""Altered copies of the training cases, made by chance alone so that they work in any language."""

from dataclasses import replace

import numpy as np

from decidendi.courts.preparation import Prepared
from decidendi.training.config import Augment
from decidendi.training.examples import Examples
from decidendi.training.shelf import Shelf


def augmented(examples: Examples, augment: Augment, seed: int) -> Examples:
    """The cases, and then `augment.copies` altered copies of each."""

    def copies() -> Shelf[Prepared]:
        random = np.random.default_rng(seed)
        return Shelf(
            _altered(one, augment, random) for _ in range(augment.copies) for one in examples.prepared
        )

    repeated = examples.take(list(range(len(examples))) * (1 + augment.copies))
    if augment.weight != 1:
        repeated = repeated.weighted(
            np.where(np.arange(len(repeated)) < len(examples), 1, augment.weight)[:, None]
        )
    return replace(repeated, prepared=examples.prepared + examples.prepared.once((augment, seed), copies))


def _altered(prepared: Prepared, augment: Augment, random: np.random.Generator) -> Prepared:
    kept = _survivors(len(prepared.sentences), augment.drop_sentences, random)
    sentences = []
    for index in kept:
        words = prepared.sentences[index].split()
        words = [words[place] for place in _survivors(len(words), augment.drop_words, random)]
        for place in np.flatnonzero(random.random(len(words))[:-1] < augment.swap_words):
            words[place], words[place + 1] = words[place + 1], words[place]
        sentences.append(" ".join(words))
    return replace(prepared, sentences=sentences, spans=[prepared.spans[index] for index in kept])


def _survivors(count: int, dropped: float, random: np.random.Generator) -> list[int]:
    """At least one."""
    draws = random.random(count)
    places: list[int] = np.flatnonzero(draws >= min(dropped, draws.max(initial=0))).tolist()
    return places
