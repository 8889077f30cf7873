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
    assert re.search(rf"accuracy +{outcome['figures']['accuracy']:.3f} +0.500", table)
    assert re.search(rf"macro-F1 +{outcome['figures']['macro_f1']:.3f} +0.333", table)
    assert re.search(r"2021 +1 ", table)


def test_several_models_are_reported_and_compared(run):
    arguments = ("evaluate", "cases.jsonl", "--label=outcome", "--model=ecthr", "--model=ecthr")
    record = json.loads(run(*arguments, "--format=json").out)
    assert {name: one["cases"] for name, one in record["models"].items()} == {"ecthr (1)": 2, "ecthr (2)": 2}
    assert record["comparison"]["outcome"]["differences"]["ecthr (2)"]["macro_f1"]["p"] == 1
    assert re.search(r"ecthr \(2\) less ecthr \(1\) +difference +paired p", run(*arguments).out)


def test_each_group_gets_intervals_in_every_medium(run, toy_model, toy_corpus):
    arguments = (
        "evaluate",
        toy_corpus,
        "--model",
        toy_model.predictor.folder,
        "--label=label",
        "--by=region",
    )
    record = json.loads(run(*arguments, "--format=json", "--report=report.html").out)
    north = record["targets"]["label"]["by"]["region"]["north"]
    cell = "{:.3f} ({:.3f}–{:.3f})".format(north["figures"]["accuracy"], *north["intervals"]["accuracy"])
    assert re.search(rf"north +{north['cases']} +{re.escape(cell)}", run(*arguments).out)
    assert f"north</th><td>{north['cases']}</td><td>{cell}" in Path("report.html").read_text(encoding="utf-8")


def test_a_report_never_replaces_another_file_of_the_run(run):
    assert "end the name in .html" in run("evaluate", "cases.jsonl", "--report=cases.jsonl").err
    assert (
        "also given as --out"
        in run("evaluate", "cases.jsonl", "--report=r.html", "--out=r.html", "--format=json").err
    )


@pytest.mark.parametrize(("option", "cause"), [("--split=dev", "'dev' split"), ("--by=judge", "'judge'")])
def test_what_the_corpus_lacks_gets_one_line(run, option, cause):
    result = run("evaluate", "cases.jsonl", "--label=outcome", option)
    [line] = result.err.splitlines()
    assert (result.status, result.out) == (1, "")
    assert cause in line
