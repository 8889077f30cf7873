import json
import re
from pathlib import Path

import pytest


def write(rows):
    Path("cases.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def cases(split, years, label="won"):
    return [{"text": f"Appeal No. 2019 of {year}.", "label": label, "split": split} for year in years]


def test_sizes_balance_and_years_from_the_openings(run):
    write(
        [*cases("test", [2001]), *cases("train", [1990, 1990, 1991]), *cases("train", ["old times"], "lost")]
    )
    record = json.loads(run("corpus", "describe", "cases.jsonl", "--format=json").out)
    assert record["splits"]["train"] == {
        "cases": 4,
        "words": {"mean": 5, "least": 5, "median": 5, "p90": 6, "most": 6},
        "targets": {"label": {"labelled": 4, "counts": {"won": 3, "lost": 1}, "empty": 0}},
        "years": {"1990": 2, "1991": 1},
        "without_year": 1,
    }
    assert record["differ_in_time"] == [{"split": "test", "against": "train", "gap": 1}]
    table = run("corpus", "describe", "cases.jsonl").out
    assert re.search(r"won +3 \(75%\) +1 \(100%\)", table)
    assert "differ in time: test is all of 2001, but train runs from 1990 to 1991" in table


@pytest.mark.parametrize(("later", "differ"), [(0, False), (8, True)])
def test_overlapping_splits_differ_only_past_chance(run, later, differ):
    years = [1980 + n % 20 for n in range(100)]
    write([*cases("train", years), *cases("test", [year + later for year in years[:50]])])
    assert ("differ in time" in run("corpus", "describe", "cases.jsonl").out) == differ


def test_a_date_column_comes_before_the_opening(run):
    write([{**row, "date": "2015-03-01"} for row in cases("train", [1990, 1991])])
    record = json.loads(run("corpus", "describe", "cases.jsonl", "--format=json").out)
    assert (record["years_from"], record["splits"]["train"]["years"]) == ("corpus", {"2015": 2})


def test_the_plot(run):
    write(cases("train", ["yore"], "$a^$ <b>"))
    assert run("corpus", "describe", "cases.jsonl", "--plot=plot.SVG").status == 0
    assert "$a^$ &lt;b&gt;" in Path("plot.SVG").read_text(encoding="utf-8")
    assert "end the name in .svg" in run("corpus", "describe", "cases.jsonl", "--plot=cases.jsonl").err


def test_a_script_without_spaces_has_words_too(run):
    write([{"text": "申请人被拘留了十四天", "label": "won"}])
    record = json.loads(run("corpus", "describe", "cases.jsonl", "--format=json").out)
    assert record["splits"]["train"]["words"]["most"] == 5
