import csv
import io
import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def index(examples, run):
    rows = [
        {
            "id": "001-7",
            "name": "=[b]One\x1b",
            "text": "He was held in a police cell.",
            "label": "won",
            "year": 2001,
        },
        {"id": "b", "name": "Two", "text": "The police took her newspaper.", "label": "lost", "year": 2009},
    ]
    Path("cases.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    result = run("index", "cases.jsonl", "--out", "index")
    assert (result.status, result.out, result.err) == (0, "", "Indexed 2 cases in index.\n")


def test_the_table_puts_won_beside_lost(run):
    lines = [line.split() for line in run("similar", "detention.txt", "--index=index").out.splitlines()]
    assert ["Outcome:", "won", "Outcome:", "lost"] in lines
    assert ["=[b]One", "Two"] in lines
    assert ["https://hudoc.echr.coe.int/eng?i=001-7"] in lines


def test_the_table_names_states_and_articles_and_keeps_links_whole_at_80_columns(run, monkeypatch):
    Path("cases.csv").write_text(
        "id,text,outcome,at_issue,state\n001-123456,Police beat him.,won,3;5,CHE\nb,Police came.,lost,3,HRV\n"
    )
    run("index", "cases.csv", "--out=index", "--court=ecthr", "--label=outcome", "--label=at_issue")
    monkeypatch.setattr("decidendi.render.console.WIDEST", 80)
    shown = run("similar", "detention.txt", "--index=index").out
    assert ["Switzerland", "Croatia"] in [line.split() for line in shown.splitlines()]
    for words in ("Article 3, Article 5", "hudoc.echr.coe.int/eng?i=001-123456", "nearest of 2 cases"):
        assert words in shown
    assert shown.count("Article 3: torture and ill-treatment") == 1


def test_a_bad_document_leaves_the_others_answered(run):
    result = run("similar", "gone.txt", "detention.txt", "--index=index", "--format=jsonl", "--year=2005-")
    record = json.loads(result.out)
    assert (result.status, record["id"], record["by_outcome"]["won"]) == (1, "detention.txt", [])
    assert [one["id"] for one in record["similar"]] == ["b"]
    assert "gone.txt" in result.err


@pytest.mark.parametrize("format", ["csv", "table"])
def test_workers_find_what_one_process_does(run, monkeypatch, format):
    monkeypatch.setattr("decidendi.documents.batches._BATCH_CHARACTERS", 1)
    asked = ["similar", *["detention.txt", "cases.jsonl"] * 3, "--index=index", f"--format={format}"]
    together = run(*asked, "--workers=2")
    assert together == run(*asked, "--workers=1")
    assert together.out.count("Two") == 9


def test_a_name_stays_text_in_a_spreadsheet(run):
    rows = csv.DictReader(io.StringIO(run("similar", "detention.txt", "--index=index", "--format=csv").out))
    assert {row["name"] for row in rows} == {"'=[b]One ", "Two"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("similar", "detention.txt", "--index=none"), "build one with decidendi index"),
        (("similar", "detention.txt", "--index=index", "--article=6", "--format=csv"), "no article '6'"),
        (("index", "cases.jsonl", "--out=."), "no part of an index"),
        (("index", "cases.jsonl", "--out=new", "--split=dev"), "no 'dev' split"),
    ],
)
def test_what_cannot_be_done_gets_one_line(run, arguments, cause):
    result = run(*arguments)
    [line] = result.err.splitlines()
    assert (result.status, result.out) == (1, "")
    assert cause in line
