import io
import json
import os
import sys
import zipfile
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


@pytest.mark.parametrize("times", [1, 200])
def test_words_given_as_an_input_are_not_quoted_back(run, times):
    result = run("predict", "The police beat my son on 3/4/2021 and nobody investigated it. " * times)
    [line] = result.err.splitlines()
    assert result.status == 1
    assert "give -" in line
    assert "police" not in line


def test_a_wordy_file_name_is_still_a_file(run):
    name = "Statement of facts in the case of Ms Valdek"
    Path("detention.txt").rename(name)
    assert run("predict", name).status == 0
    assert f"{name}.pdf: no such file" in run("predict", f"{name}.pdf").err


def test_typing_is_prompted(run, monkeypatch):
    keyboard = io.TextIOWrapper(io.BytesIO(Path("short-account.txt").read_bytes()))
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    result = run("predict", "-")
    assert result.status == 0
    assert result.err.startswith("Paste the text")


def test_a_terminal_is_told_that_the_file_was_written_in_spite_of_bad_documents(run, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    result = run("predict", "detention.txt", "missing.txt", "--out", "labels.csv")
    assert result.err.endswith("Wrote 1 case to labels.csv. 1 could not be read.\n")


def test_a_label_without_its_target_is_shown_the_form(run):
    assert "a label as at_issue:" in run("explain", "detention.txt", "--target", "3").err


@pytest.mark.parametrize(
    ("name", "wrong", "right"), [("appeal.txt", "ecthr", "india"), ("judgment.txt", "india", "ecthr")]
)
def test_another_courts_judgment_gets_no_figure(run, name, wrong, right):
    [record] = records(run("predict", name, "--model", wrong, "--format=jsonl").out)
    assert all(answer["withheld"].endswith(f"the model {right}") for answer in record["targets"].values())
    [record] = records(run("predict", name, "--model", right, "--format=jsonl").out)
    assert "probabilities" in record["targets"]["outcome"]


def test_a_folders_archives_give_distinct_ids(run):
    Path("boxes").mkdir()
    for box in "ab":
        with zipfile.ZipFile(f"boxes/{box}.zip", "w") as archive:
            archive.write("detention.txt", "1.txt")
    found = records(run("predict", "boxes", "boxes/a.zip", "--format=jsonl").out)
    assert [record["id"] for record in found] == ["a.zip/1.txt", "b.zip/1.txt", "1.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="the limit is that of Linux")
def test_a_paste_that_the_terminal_cuts_short_is_refused(run, monkeypatch):
    keys, terminal = os.openpty()
    with os.fdopen(keys, "wb", buffering=0) as keyboard, os.fdopen(terminal) as typed:
        monkeypatch.setattr("sys.stdin", typed)
        keyboard.write(b"The applicant was beaten. " * 200 + b"\n\x04")
        result = run("predict", "-")
    assert (result.status, result.out) == (1, "")
    assert "cut a long line" in result.err
