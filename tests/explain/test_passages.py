import numpy as np
import pytest

from decidendi import Document
from decidendi.courts.preparation import prepare
from decidendi.explain.passages import choose_passages


class FixedSalience:
    effect_share = np.array([0.2])

    def __call__(self, prepared):
        return np.arange(len(prepared.sentences), dtype=float)


@pytest.fixture(scope="module")
def case(toy):
    return prepare(Document("\n".join(toy.filler(40))), None)


def order(case, *arguments, **options):
    return [case.spans.index((p.start, p.end)) for p in choose_passages(case, *arguments, **options)]


def test_salience_orders_sentences_of_like_effect_and_changes_no_weight(case):
    passages = choose_passages(case, np.tile([0.1, -0.2], 20), 1, FixedSalience())
    assert [(p.start, p.end) for p in passages] == case.spans[::-1]
    assert [p.weight for p in passages] == [-0.2, 0.1] * 20


def test_a_deciding_sentence_leads_however_little_salience_it_has(case):
    assert order(case, np.array([2] + [0.1] * 39), 0.2, FixedSalience())[:2] == [0, 39]


def test_an_articles_own_sentences_lead(case):
    weights = np.array([0.2, -0.3] + [0.1] * 38)
    assert order(case, weights, 1, FixedSalience())[0] != 0
    assert order(case, weights, 1, FixedSalience(), one_of_many=True)[0] == 0


def test_budget_one_ranks_every_sentence_and_no_heading(toy, toy_model):
    sentences = toy.filler(12)
    text = "\n".join(["C. Conditions of detention", *sentences, "R. K. Varma, for the appellant."])
    assert sorted(p.text for p in toy_model.explain(text, 1).passages) == sorted(sentences)


def test_a_sentence_with_a_false_break_is_cited_and_weighed_whole(toy, toy_model):
    broken = "Guards beat him u/s.\n302 with truncheons."
    text = "\n".join([*toy.filler(10), broken, *toy.filler(10, seed=1)])
    assert toy_model.explain(text, target="label:won").passages[0].text == broken


def test_two_long_texts_without_a_full_stop(toy, toy_model):
    words = " ".join(toy.filler(900)).replace(".", "").split()[:5000]
    texts = [" ".join(words), "\n".join(words).lower()]
    assert len(words) == 5000
    for text, explanation in zip(texts, toy_model.explain(texts), strict=True):
        assert sum(explanation.targets["label"].probabilities.values()) == pytest.approx(1)
        assert 500 < sum(len(p.text.split()) for p in explanation.passages) <= 1000
        assert all(text[p.start : p.end] == p.text for p in explanation.passages)


def test_a_long_quotation_is_cited_a_sentence_at_a_time(toy, toy_model):
    sentences = toy.filler(60)
    sentences[30] = toy.cues["won"]
    passages = toy_model.explain(f"The witness said: “{' '.join(sentences)}”", 1).passages
    assert (len(passages), passages[0].text) == (60, toy.cues["won"])
