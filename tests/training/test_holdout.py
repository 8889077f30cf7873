import pytest

from decidendi.corpora.corpus import Case
from decidendi.training.config import Config
from decidendi.training.holdout import hold_out


@pytest.mark.parametrize(
    ("way", "years"), [("latest", {2019, 2018, 2017, 2016}), ("recent", {2019, 2017, 2015, 2013})]
)
def test_validation_by_date(way, years):
    cases = [Case(str(year), str, {"label": "won"}, year=year) for year in range(2000, 2020)]
    held = hold_out(cases, Config(validation={"cases": way, "share": 0.2}))
    assert {cases[row].year for row in held} == years
