import random

import pytest

import decidendi
from decidendi.corpora.corpus import Case
from decidendi.courts.ecthr.respondents import RESPONDENTS
from decidendi.courts.preparation import prepare
from decidendi.documents.document import Document
from decidendi.evaluation.swaps import NAMES, STATES, measure_swaps, swap_names, swap_states


def prepared(text):
    return prepare(Document(text), None)


def test_a_name_is_swapped_throughout_and_titles_initials_and_common_words_stay():
    texts = [
        "Mr Justice K. Öztürk sought justice. Later Öztürk's car left Öztürkler.",
        "They heard Smt. Devi, who lives in Pune.",
        "Mr A.B. was absent.",
    ]
    swapped = swap_names(list(map(prepared, texts)), random.Random(0))
    assert [" ".join(one.sentences) for one in swapped] == [
        "Mr Justice K. Devi sought justice. Later Devi's car left Öztürkler.",
        "They heard Smt. Öztürk, who lives in Pune.",
        "Mr A.B. was absent.",
    ]


@pytest.mark.parametrize("seed", range(3))
def test_a_state_becomes_another_in_its_names_and_its_adjective(seed):
    case = prepared("A Russian left the Russian Federation for Malta, not Prussia, and missed Russia.")
    swapped = swap_states(case, [RESPONDENTS["RUS"], RESPONDENTS["MLT"]], random.Random(seed))
    assert swapped.text == "A Maltese left the Malta for Russia, not Prussia, and missed Malta."


def test_the_change_is_that_of_predicting_the_swapped_text():
    model = decidendi.load("ecthr")
    story = "The police detained Mr {} for a week and beat him."
    texts = [story.format("Ivanov"), story.format("Kaya"), "The hearing was put off."]
    cases = [Case(str(place), lambda text=text: text, {}) for place, text in enumerate(texts)]
    swaps = measure_swaps(model.predictor, cases)

    one, other = (
        found.targets["at_issue"].probabilities for found in model.predict(texts[:2], answer_all=True)
    )
    expected = max(abs(one[label] - other[label]) for label in one)
    change = swaps.changes[NAMES]["at_issue"]
    assert (swaps.sample, change.places.tolist(), swaps.changes[STATES]) == (3, [0, 1], {})
    assert expected > 1e-4
    assert change.among([1, 2]).max(1) == pytest.approx([expected], abs=1e-5)
