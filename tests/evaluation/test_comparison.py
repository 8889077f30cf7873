import json
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from decidendi.evaluation.comparison import compare
from decidendi.evaluation.scored import Scored, Trial
from decidendi.runtime.manifest import Target
from decidendi.runtime.prediction import Answer


def scored(right, labels=("lost", "won")):
    """Even cases were won. `right` says, by case, whether the model had it right."""
    target = Target(name="t", kind="single", labels=labels, base_rates=(), biases=())
    trials = []
    for place, (case, correct) in enumerate(right.items()):
        gold, other = ("won", "lost") if case % 2 == 0 else ("lost", "won")
        said = gold if correct else other
        trials.append(Trial(place, gold, Answer(said, {one: float(one == said) for one in labels}), False))
    return Scored.of(target, trials, {})


def report(right, name="t", **options):
    cases = [SimpleNamespace(id=str(case)) for case in right]
    return SimpleNamespace(cases=cases, targets={name: scored(right, **options)})


def test_an_interval_of_accuracy_is_the_binomial_one_and_repeats():
    right = {case: case < 320 for case in range(400)}
    assert scored(right).intervals["accuracy"] == pytest.approx(
        np.divide(stats.binom.interval(0.95, 400, 0.8), 400), abs=0.006
    )
    assert scored(right).intervals == scored(right).intervals
    low, high = scored(right).f1_intervals["won"]
    assert 0.7 < low < 0.8 < high < 0.9


def test_a_handful_of_cases_gets_no_interval():
    few = scored({0: True, 1: True})
    assert (few.intervals, few.f1_intervals) == ({}, {})


@pytest.mark.parametrize(("gains", "losses"), [(12, 4), (5, 5), (3, 0), (30, 2)])
def test_the_paired_test_of_accuracy_is_mcnemars(gains, losses):
    first = {case: case >= gains for case in range(100)}
    second = {case: not gains <= case < gains + losses for case in range(100)}
    found = compare({"a": report(first), "b": report(second)})["t"].differences["b"]["accuracy"]
    assert found.difference == pytest.approx((gains - losses) / 100)
    assert found.interval[0] <= found.difference <= found.interval[1]
    assert found.p == pytest.approx(stats.binomtest(gains, gains + losses).pvalue, abs=0.03)


def test_models_meet_on_shared_cases_whatever_their_order_and_labels():
    first = report({case: case % 3 > 0 for case in range(30)})
    second = report(
        {case: case % 3 > 0 for case in range(40, 9, -1)}, "T", labels=("won", "struck out", "lost")
    )
    record = json.loads(json.dumps(compare({"a": first, "b": second})["t"].to_record(), allow_nan=False))
    assert record["cases"] == 20
    assert record["models"]["a"] == record["models"]["b"]
    assert record["differences"]["b"]["auc"] == {"difference": 0, "interval": [0, 0], "p": 1}


def test_nothing_shared_is_not_compared():
    assert compare({"a": report({0: True}), "b": report({1: True})}) == {}
    assert compare({"a": report({0: True}), "b": report({0: True}, "other")}) == {}
