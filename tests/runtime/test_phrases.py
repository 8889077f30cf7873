from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import decidendi
from decidendi.runtime.phrases import Phrases
from decidendi.runtime.tokens import BREAK, Tokens

CUE, UNKNOWN = 1, 9


def tokens(sentences):
    return Tokens(np.array([token for sentence in sentences for token in [*sentence, BREAK]], dtype=np.intc))


def fitted(sentences):
    form = Phrases(np.zeros(0), np.zeros(0), 4, 5, np.array([[0, CUE]]))
    keys = np.unique(form.occurrences(tokens(sentences))[0])
    return replace(form, keys=keys, idf=np.linspace(0.1, 1, len(keys)))


@given(st.lists(st.lists(st.integers(1, 4), min_size=1, max_size=6), min_size=1, max_size=6))
def test_occlusion_equals_masking_a_sentence_in_its_place(sentences):
    phrases = fitted(sentences)
    weights = np.random.default_rng(0).normal(size=(len(phrases.keys), 2))
    masked = [
        phrases.project(tokens([*sentences[:i], [UNKNOWN] * len(one), *sentences[i + 1 :]]), weights)
        for i, one in enumerate(sentences)
    ]
    np.testing.assert_allclose(phrases.project_occluded(tokens(sentences), weights), masked, atol=1e-5)


def test_a_phrase_counts_for_more_near_the_end():
    phrases, filler = fitted([[2]]), [UNKNOWN] * 50
    assert phrases.values(tokens([filler, [2]]))[1] > 1.5 * phrases.values(tokens([[2], filler]))[1]


def test_a_cue_gives_its_own_sentence_s_phrases_a_second_feature():
    phrases = fitted([[CUE, UNKNOWN + 1, 2]])
    together, apart = tokens([[CUE, UNKNOWN, 2]]), tokens([[CUE], [2]])
    assert (len(phrases.values(together)[0]), len(phrases.values(apart)[0])) == (4, 3)


def test_a_model_of_phrases_learns_and_loads(toy, tiny_encoder):
    settings = {"epochs": 1, "shares": {"label": [1, 0]}, "phrases": {"contexts": [["the"]]}}
    rows = [{"text": toy.text(label, seed=n), "label": label} for n in range(20) for label in ("won", "lost")]
    model = decidendi.train(rows, encoder=tiny_encoder, config={"settings": settings}, progress=False)
    for label in ("won", "lost"):
        assert model.predict(toy.text(label, seed=99)).targets["label"].predicted == label


def test_an_empty_cue_is_refused(toy_corpus, tiny_encoder):
    config = {"settings": {"phrases": {"contexts": [[" "]]}}}
    with pytest.raises(decidendi.DecidendiError, match="has 0 tokens"):
        decidendi.train(toy_corpus, encoder=tiny_encoder, config=config, progress=False)
