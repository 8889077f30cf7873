import io
import json
from pathlib import Path

import pytest


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_predict_prints_a_table_and_nothing_else(run):
    result = run("predict", "detention.txt")
    assert (result.status, result.err) == (0, "")
    assert "Article 3: torture and ill-treatment" in result.out


def test_explain_quotes_standard_input_by_offset(run, monkeypatch):
    data = Path("detention.txt").read_bytes()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    [record] = records(run("explain", "-", "--format", "jsonl", "--target", "violated:3").out)
    assert record["explained"] == {"target": "violated", "label": "3"}
    assert record["passages"]
    assert all(data.decode()[one["start"] : one["end"]] == one["text"] for one in record["passages"])


@pytest.mark.parametrize("command", ["predict", "explain"])
def test_answer_all_gives_what_is_otherwise_withheld(run, command):
    [usual] = records(run(command, "short-account.txt", "--format=jsonl").out)
    [forced] = records(run(command, "short-account.txt", "--format=jsonl", "--answer-all").out)
    assert "withheld" in usual["targets"]["outcome"]
    assert "probabilities" in forced["targets"]["outcome"]


@pytest.mark.parametrize(
    ("name", "content"), [("missing.txt", None), ("empty.txt", ""), ("table.csv", "id,body\n1,a\n2,b\n")]
)
def test_a_bad_document_gets_one_line_and_the_others_are_answered(run, name, content):
    if content is not None:
        Path(name).write_text(content)
    result = run("predict", "detention.txt", name, "defamation.txt", "--format", "jsonl")
    assert result.status == 1
    assert [record["id"] for record in records(result.out)] == ["detention.txt", "defamation.txt"]
    [line] = result.err.splitlines()
    assert name in line


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--model", "nowhere"], "nowhere"),
        (["--model", "."], "manifest.json"),
        (["--target", "violated:99"], "violated:99"),
        (["--budget", "7"], "budget"),
        (["--out", "answers.xlsx"], "--format"),
        (["--out", "no/such/folder.csv"], "cannot be written"),
    ],
)
def test_a_bad_option_gets_one_line(run, options, cause):
    result = run("explain", "detention.txt", *options)
    [line] = result.err.splitlines()
    assert (result.status, result.out) == (1, "")
    assert cause in line


@pytest.mark.parametrize(
    ("options", "start"),
    [
        (["a.CSV"], "id,"),
        (["a.jsonl"], '{"id"'),
        (["a.txt"], "detention.txt"),
        (["a.txt", "--format=csv"], "id,"),
    ],
)
def test_the_suffix_of_out_chooses_the_format_unless_one_is_given(run, options, start):
    result = run("predict", "detention.txt", "--out", *options)
    assert (result.status, result.out) == (0, "")
    assert Path(options[0]).read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize("source", ["judgment.txt", ".", "missing.txt"])
def test_out_is_kept_if_it_is_an_input_or_nothing_was_answered(run, source):
    before = Path("judgment.txt").read_bytes()
    assert run("predict", source, "--out", "judgment.txt").status == 1
    assert Path("judgment.txt").read_bytes() == before
