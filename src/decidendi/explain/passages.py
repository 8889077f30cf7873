"""Which sentences are cited, and in what order, within a budget of words."""

from collections.abc import Sequence

import numpy as np

from decidendi.courts.preparation import Prepared
from decidendi.documents.words import count_words
from decidendi.explain.explanation import Passage
from decidendi.explain.prose import proper_sentences
from decidendi.explain.salience import Salience
from decidendi.runtime.arrays import Floats

# Salience is the same for every article, so it only breaks near ties when one article is explained.
_EFFECT_SHARE_FOR_ONE_LABEL = 0.9
# With equal shares for and against, the passages together would not account for the prediction. And a
# sentence about another article counts against this one merely by diluting it.
_AGAINST = 0.5
# Uncapped, a few strong sentences that no lawyer would dwell on take the first places.
_MOST_EFFECT = 2.0
# A sentence decides a case if it has over half of the squared effect, which in a short text is no feat.
_FEWEST_TO_DECIDE = 32


def choose_passages(
    prepared: Prepared,
    weights: Floats,
    budget: float,
    salience: Salience | None = None,
    *,
    one_of_many: bool = False,
) -> tuple[Passage, ...]:
    """The proper sentences that matter most, for or against, that fit the budget; the first if none does.

    `one_of_many` says that the label explained is one of several, such as an article.
    """
    importance = np.abs(weights)
    if one_of_many or salience is not None:
        importance = np.where(weights < 0, _AGAINST * importance, importance)
    if salience is not None:
        way = (
            (_EFFECT_SHARE_FOR_ONE_LABEL, np.inf)
            if one_of_many
            else (salience.effect_share.item(), _MOST_EFFECT)
        )
        importance = blend(importance, salience(prepared), *way)
    ranking = np.argsort(-importance, kind="stable")
    ranking = ranking[proper_sentences(prepared.sentences)[ranking]]
    words = word_counts(prepared)
    chosen = fill(ranking.tolist(), words, budget * sum(words))
    return tuple(cite(prepared, index, weights[index]) for index in chosen)


def cite(prepared: Prepared, sentence: int, weight: float) -> Passage:
    (start, end), document = prepared.spans[sentence], prepared.document
    paragraph, page = prepared.paragraph_at(start), document.page_at(start)
    return Passage(start, end, paragraph, round(float(weight), 6), document.text[start:end], page)


def blend(effect: Floats, salience: Floats, effect_share: float, most: float) -> Floats:
    """Both on the case's own scale, the effect up to `most`. A sentence that decides the case leads it."""
    size = effect / (np.sqrt(np.mean(effect**2)) or 1)
    blended: Floats = effect_share * np.minimum(size, most) + (1 - effect_share) * salience / (
        salience.std() or 1
    )
    blended[size**2 > max(len(size), _FEWEST_TO_DECIDE) / 2] = np.inf
    return blended


def word_counts(prepared: Prepared) -> list[int]:
    text = prepared.document.text
    return [count_words(text[start:end]) for start, end in prepared.spans]


def fill(ranking: Sequence[int], words: Sequence[int], room: float) -> list[int]:
    """In order, each sentence for which there is still room; the first if there is room for none."""
    chosen = []
    for index in ranking:
        if words[index] <= room:
            room -= words[index]
            chosen.append(index)
    return chosen or list(ranking[:1])
