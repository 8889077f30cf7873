import json
import re
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def corpus(examples):
    rows = [("detention.txt", "violation", 2020), ("defamation.txt", "no violation", 2021)]
    Path("cases.jsonl").write_text(
        "".join(
            json.dumps({"text": Path(name).read_text(encoding="utf-8"), "outcome": outcome, "year": year})
            + "\n"
            for name, outcome, year in rows
        )
    )


def test_the_table_shows_the_figures_that_the_json_holds(run):
    arguments = ("evaluate", "cases.jsonl", "--label", "outcome", "--by", "year")
    assert run(*arguments, "--out", "report.json").status == 0
    outcome = json.loads(Path("report.json").read_text())["targets"]["outcome"]
    assert list(outcome["by"]["year"]) == ["2020", "2021"]

    table = run(*arguments).out
    figures = " +".join(
        f"{outcome['figures'][name]:.3f}" for name in ("accuracy", "macro_f1", "micro_f1", "auc")
    )
    assert re.search(rf"model +2 +{figures}", table)
    assert re.search(r"majority baseline +2 +0.500 +0.333", table)
    assert re.search(r"2021 +1 ", table)


def test_each_model_gets_a_report(run):
    result = run(
        "evaluate", "cases.jsonl", "--label=outcome", "--model=ecthr", "--model=ecthr", "--format=json"
    )
    assert [json.loads(line)["cases"] for line in result.out.splitlines()] == [2, 2]


@pytest.mark.parametrize(("option", "cause"), [("--split=dev", "'dev' split"), ("--by=judge", "'judge'")])
def test_what_the_corpus_lacks_gets_one_line(run, option, cause):
    result = run("evaluate", "cases.jsonl", "--label=outcome", option)
    [line] = result.err.splitlines()
    assert (result.status, result.out) == (1, "")
    assert cause in line
