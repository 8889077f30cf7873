import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from decidendi.runtime.answers import decide, log_odds, probabilities
from decidendi.runtime.manifest import Target


def target(name, kind, labels, **more):
    return Target(
        name=name, kind=kind, labels=labels, base_rates=(0,) * len(labels), biases=(0,) * len(labels), **more
    )


LINKED = [
    target("outcome", "single", ("no", "yes")),
    target("violated", "multi", ("3", "8"), within="at_issue", details=("outcome", "yes"), threshold=0.3),
    target("at_issue", "multi", ("3", "6", "8"), never_empty=True),
]


@given(st.lists(st.floats(-60, 60), min_size=7, max_size=7))
def test_linked_answers_agree(scores):
    chance = probabilities(LINKED, np.array([scores]))
    chosen = decide(LINKED, chance)
    assert (chance["violated"] <= chance["at_issue"][:, [0, 2]] + 1e-12).all()
    assert chosen["violated"].any() == chosen["outcome"][0, 1]
    assert (chosen["violated"] <= chosen["at_issue"][:, [0, 2]]).all()
    assert chosen["at_issue"].any()


def test_a_target_within_another_multiplies_the_two():
    chance = probabilities(LINKED, np.array([[0, 9, 0, np.log(3), 0, 0, np.log(4)]]))
    assert chance["violated"][0] == pytest.approx([0.5 * 0.5, 0.75 * 0.8])


def test_single_labels_follow_the_softmax_and_never_saturate():
    three = [target("t", "single", ("a", "b", "c"))]
    assert probabilities(three, np.log([[1.0, 2, 5]]))["t"][0] == pytest.approx([1 / 8, 2 / 8, 5 / 8])
    assert log_odds(three, np.array([[900.0, 0, -900]]))["t"][0] == pytest.approx([900, -900, -1800])
