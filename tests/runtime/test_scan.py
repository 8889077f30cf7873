from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decidendi import Document
from decidendi.runtime.ngrams import packed, unpacked
from decidendi.runtime.tokens import BREAK, WordTokenizer, read_tokenizer

WORDS = ["Guards", "beat", "him", "the", "old", "mill", "healthy", "zq", "\u200d", "[SEP]", "é", "."]
SENTENCES = st.lists(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join), min_size=1, max_size=8
)


def encode(model, sentences):
    prepared = replace(model.predictor.prepare(Document("x")), sentences=sentences)
    return model.predictor.scorer.encode([prepared])[0]


@settings(max_examples=40)
@given(SENTENCES)
def test_occlusion_equals_deletion(toy_model, sentences):
    scorer = toy_model.predictor.scorer
    deleted = [
        scorer.combine(encode(toy_model, sentences[:i] + sentences[i + 1 :])) for i in range(len(sentences))
    ]
    np.testing.assert_allclose(scorer.occlude(encode(toy_model, sentences)), deleted, atol=2e-3)


def test_occlusion_equals_deletion_in_a_case_of_many_runs(toy, toy_model):
    sentences, scorer = toy.text("won", sentences=700).split("\n"), toy_model.predictor.scorer
    occluded = scorer.occlude(encode(toy_model, sentences))
    for index in (0, sentences.index(toy.cues["won"]), 600, 700):
        deleted = scorer.combine(encode(toy_model, sentences[:index] + sentences[index + 1 :]))
        np.testing.assert_allclose(occluded[index], deleted, atol=2e-3)


@given(SENTENCES)
def test_word_by_word_tokens_are_the_tokenizer_s_own(tiny_encoder, sentences):
    whole = read_tokenizer(tiny_encoder / "tokenizer.json")
    expected = [
        i for s in sentences for i in [*(i + 1 for i in whole.encode(s, add_special_tokens=False).ids), BREAK]
    ]
    assert WordTokenizer(tiny_encoder / "tokenizer.json").tokens(sentences).ids.tolist() == expected


@pytest.mark.parametrize("others", [0, 3, 90])
def test_a_score_does_not_depend_on_the_batch(toy, toy_model, others):
    text = toy.text("won", "land")
    batch = [toy.text("lost", sentences=7 * n, seed=n) for n in range(others)]
    assert toy_model.predict([*batch, text, *batch])[others].targets == toy_model.predict(text).targets


@given(st.lists(st.floats(-100, 100, width=32), min_size=1, max_size=20))
def test_a_weight_packed_in_a_byte_loses_least_near_zero(values):
    weights = np.column_stack([values, np.array(values) / 1000, np.zeros(len(values))]).astype(np.float32)
    arrays, largest = packed(weights), np.abs(weights).max(axis=0)
    assert arrays["weights"].dtype == np.int8
    step = np.sqrt(np.abs(weights) * largest) / 127 + largest / 127**2
    assert (np.abs(unpacked(arrays) - weights) <= step + 1e-12).all()
