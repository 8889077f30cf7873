import csv
import io
import json
from pathlib import Path

import decidendi
from decidendi.corpora.options import CorpusOptions


def test_the_record_has_the_facts_what_was_removed_and_the_stated_labels(run):
    result = run("extract", "judgment.txt", "gone.pdf", "--court", "ecthr", "--format", "jsonl")
    record, whole = json.loads(result.out), decidendi.read("judgment.txt")
    assert list(record) == ["id", "text", "removed", "labels"]
    assert record["labels"]["outcome"] == "violation"
    [ruling] = [span for span in record["removed"] if span["reason"] == "ruling"]
    assert whole.text[ruling["start"] :].startswith("FOR THESE REASONS")
    assert "applicant" in record["text"]
    assert "violation" not in record["text"]
    assert record == decidendi.extract(whole, "ecthr").to_record()
    assert (result.status, result.err) == (1, "decidendi: gone.pdf: no such file or folder\n")


def test_csv_is_a_corpus_in_which_no_ruling_means_no_label(run):
    assert run("extract", "judgment.txt", "detention.txt", "--court", "ecthr", "--out", "a.csv").status == 0
    ruled, open_ = decidendi.load_corpus("a.csv", CorpusOptions(labels=("outcome", "violated"))).cases
    assert (ruled.labels["outcome"], open_.labels) == ("violation", {})


def test_a_case_commands_neither_a_spreadsheet_nor_the_terminal(run):
    Path("a.jsonl").write_text(json.dumps({"ref": "@A1", "body": "=SUM(1) was \x1b[31mwritten."}))
    arguments = ("extract", "a.jsonl", "--court", "india", "--text-column", "Body", "--id-column", "ref")
    [row] = csv.DictReader(io.StringIO(run(*arguments, "--format", "csv").out))
    assert (row["id"], row["text"]) == ("'@A1", "'=SUM(1) was  [31mwritten.")
    shown = run(*arguments).out
    assert "[31mwritten" in shown
    assert "\x1b" not in shown
