"""Which sentences are cited, within a budget of words."""

import numpy as np

from decidendi.courts.preparation import Prepared
from decidendi.explain.explanation import Passage
from decidendi.runtime.arrays import Floats


def choose_passages(prepared: Prepared, weights: Floats, budget: float) -> tuple[Passage, ...]:
    """The sentences that weigh most, for or against, that fit the budget; the weightiest if none does."""
    text = prepared.document.text
    words = [len(text[start:end].split()) for start, end in prepared.spans]
    ranking: list[int] = np.argsort(-np.abs(weights), kind="stable").tolist()
    room, chosen = budget * sum(words), []
    for index in ranking:
        if words[index] <= room:
            room -= words[index]
            chosen.append(index)
    passages = []
    for index in chosen or ranking[:1]:
        start, end = prepared.spans[index]
        weight = round(float(weights[index]), 6)
        passages.append(Passage(start, end, prepared.paragraph_at(start), weight, text[start:end]))
    return tuple(passages)
