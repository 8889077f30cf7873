"""What the bundled ECtHR model promises, on the fictional examples."""

import re
from pathlib import Path

import pytest

import decidendi
from decidendi import Withheld

EXAMPLES = Path(__file__).parents[1] / "examples"
DETENTION = (EXAMPLES / "detention.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def model():
    return decidendi.load("ecthr")


def test_the_folder_is_at_most_15_megabytes(model):
    assert sum(path.stat().st_size for path in model.predictor.folder.iterdir()) <= 15_000_000


@pytest.mark.parametrize(("name", "article"), [("detention.txt", "3"), ("defamation.txt", "10")])
def test_the_examples_get_their_articles(model, name, article):
    prediction = model.predict(decidendi.read(EXAMPLES / name))
    assert article in prediction.targets["at_issue"].predicted
    assert article in prediction.targets["violated"].predicted


def test_a_short_account_gets_its_articles_and_no_probability_of_a_violation(model):
    explanation = model.explain(decidendi.read(EXAMPLES / "short-account.txt"))
    for name in ("outcome", "violated"):
        assert isinstance(explanation.targets[name], Withheld)
        assert "too little to go on" in explanation.targets[name].reason
    assert explanation.explained == ("at_issue", explanation.targets["at_issue"].predicted[0])
    assert explanation.passages


def test_renumbering_changes_nothing(model):
    renumbered = re.sub(r"^(\d+)\.", lambda found: f"{int(found[1]) + 40}.", DETENTION, flags=re.MULTILINE)
    assert renumbered != DETENTION
    assert model.predict(renumbered).targets == model.predict(DETENTION).targets


def test_a_ruling_is_stated_and_not_read(model):
    ruling = "\nFOR THESE REASONS, THE COURT\n1. Holds that there has been no violation of Article 3."
    prediction = model.predict(DETENTION + ruling)
    assert prediction.stated["outcome"] == "no violation"
    assert prediction.targets == model.predict(DETENTION).targets


def test_an_unknown_model_is_named():
    with pytest.raises(decidendi.DecidendiError, match="unknown model 'echr': give ecthr"):
        decidendi.load("echr")
