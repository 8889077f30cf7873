"""What the bundled Indian model promises, on the fictional example."""

from pathlib import Path

import pytest

import decidendi
from decidendi import Withheld

APPEAL = (Path(__file__).parents[1] / "examples" / "appeal.txt").read_text(encoding="utf-8")
UPHELD = (
    "6. Learned counsel for the appellant could show no prejudice. We find no substance in his contention."
    "\n7. The findings are concurrent findings of fact. In our opinion the High Court was right in its view."
)


@pytest.fixture(scope="module")
def model():
    return decidendi.load("india")


def test_the_folder_is_at_most_15_megabytes(model):
    assert sum(path.stat().st_size for path in model.predictor.folder.iterdir()) <= 15_000_000


def test_it_says_that_it_does_not_forecast(model):
    assert "does not forecast" in model.manifest.notice
    assert "does not forecast" in (model.predictor.folder / "README.md").read_text(encoding="utf-8")


def test_the_answer_follows_the_reasoning(model):
    assert model.predict(APPEAL).targets["outcome"].predicted == "accepted"
    upheld = APPEAL[: APPEAL.index("6. We are")] + UPHELD
    assert model.predict(upheld).targets["outcome"].predicted == "rejected"


def test_the_disposal_is_stated_and_not_read(model):
    allowed, dismissed = model.predict([APPEAL, APPEAL.replace("accordingly allowed", "dismissed")])
    assert (allowed.stated, dismissed.stated) == ({"outcome": "accepted"}, {"outcome": "rejected"})
    assert allowed.targets == dismissed.targets


def test_a_few_lines_get_no_figure(model):
    assert isinstance(model.predict(UPHELD).targets["outcome"], Withheld)
