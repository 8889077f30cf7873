import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decidendi import DecidendiError


def log_odds(prediction, target, label):
    chance = prediction.targets[target].probabilities[label]
    return math.log(chance / (1 - chance))


@pytest.mark.parametrize(
    ("target", "explained"),
    [(None, ("label", "won")), ("topics:LAND", ("topics", "land")), ("region", ("region", "west"))],
)
def test_the_first_passage_is_the_deciding_one_and_its_weight_is_measured(toy, toy_model, target, explained):
    text = toy.text("won", "land", "west", seed=500)
    explanation = toy_model.explain(text, target=target)
    first = explanation.passages[0]
    assert explanation.explained == explained
    assert first.text == toy.cues[explained[1]]
    without = toy_model.predict(text[: first.start] + text[first.end :])
    assert first.weight == pytest.approx(
        log_odds(explanation, *explained) - log_odds(without, *explained), abs=0.05
    )


def test_a_passage_against_has_a_negative_weight(toy, toy_model):
    first = toy_model.explain(toy.text("won"), target="label:lost").passages[0]
    assert (first.text, first.weight < 0) == (toy.cues["won"], True)


@settings(max_examples=30)
@given(st.integers(1, 30), st.floats(0.001, 1), st.sampled_from(["\n", "\r\n", "\n\n  "]))
def test_passages_keep_their_offsets_and_the_budget(toy, toy_model, count, budget, gap):
    text = gap.join(f"{n}. {sentence}" for n, sentence in enumerate(toy.filler(count + 1), 5))
    passages = toy_model.explain(text, budget).passages
    assert passages
    assert all(
        text[p.start : p.end] == p.text and text[: p.start].endswith(f"{p.paragraph}. ") for p in passages
    )
    assert len(passages) == 1 or sum(len(p.text.split()) for p in passages) <= budget * len(text.split())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"budget": 0}, "above 0 and at most 1"),
        ({"budget": math.nan}, "above 0 and at most 1"),
        ({"target": "verdict"}, "give label, region, topics"),
        ({"target": "topics:tax"}, "topics has land, speech"),
        ({"method": "magic"}, "unknown method"),
    ],
)
def test_bad_options_are_named(toy, toy_model, options, message):
    with pytest.raises(DecidendiError, match=message):
        toy_model.explain(toy.text("won"), **options)


def test_an_empty_text_is_an_error(toy_model):
    with pytest.raises(DecidendiError, match="is empty"):
        toy_model.predict(" \n")


def test_a_text_past_the_limit_is_refused_by_the_library_too(toy_model):
    from decidendi.documents.limits import MAX_CHARACTERS

    with pytest.raises(DecidendiError, match="over the limit"):
        toy_model.predict("a" * (MAX_CHARACTERS + 1))
