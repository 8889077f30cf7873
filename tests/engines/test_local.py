import csv
import io
import os
from itertools import count, islice
from pathlib import Path

import pytest

from decidendi.documents import Document
from decidendi.engines.tasks import Answerer, Extract
from decidendi.errors import DecidendiError
from decidendi.runtime.workers import on_cores


@pytest.mark.parametrize(
    "asked", [["predict", "--format=table"], ["explain", "--format=csv", "--answer-all"]]
)
def test_workers_parse_and_answer_as_one_process_does(run, toy, monkeypatch, asked):
    Path("files").mkdir()
    Path("files/a.html").write_text(f"<html><p>{toy.text('lost')}</p></html>")
    Path("files/b.pdf").write_bytes(b"%PDF-1.7 cut short")
    alone = run(*asked, "cases.jsonl", "files", "--workers=1")
    assert "a.html" in alone.out
    assert ["row 21" in line or "b.pdf" in line for line in alone.err.splitlines()] == [True, True]
    monkeypatch.setattr("decidendi.runtime.predictor.Predictor.prepare", None)
    monkeypatch.setattr("decidendi.documents.unparsed.Unparsed.document", None)
    assert run(*asked, "cases.jsonl", "files", "--workers=2") == alone


def test_a_small_input_starts_no_worker(run, toy, monkeypatch):
    monkeypatch.setattr("decidendi.runtime.workers._in_workers", None)
    Path("one.txt").write_text(toy.text("won"))
    assert run("predict", "one.txt", "--workers=8").status == 0


@pytest.mark.parametrize("threaded", [False, True], ids=["forked", "spawned"])
def test_an_endless_input_is_read_only_a_little_ahead(capfd, threaded):
    task, numbers = Extract("ecthr", "table"), count()
    answers = on_cores(task.open, task.open(), ([Document("A case.", str(n))] for n in numbers), 2, threaded)
    assert [one.id for [one] in islice(answers, 50)] == [str(n) for n in range(50)]
    answers.close()
    assert next(numbers) <= 58
    assert capfd.readouterr().err == ""


class Fatal:
    def __reduce__(self):
        return os._exit, (1,)


def test_a_dead_worker_is_an_error_and_not_a_hang():
    task = Extract("ecthr", "jsonl")
    with pytest.raises(DecidendiError, match="a worker was killed"):
        list(on_cores(task.open, task.open(), [[Fatal()]] * 8, 2, False))


@pytest.mark.parametrize("header", [["id", "a"], ['two\n"lines"', "b"]])
def test_records_share_one_header_even_where_a_row_repeats_it(header):
    def write(rows, file):
        csv.writer(file, lineterminator="\n").writerows([header, *rows])

    rows, answerer, file = [["1", "2"], header, ["3", "4\n"]], Answerer(iter, write, "csv"), io.StringIO()
    answerer.write(answerer(rows), file)
    assert list(csv.reader(io.StringIO(file.getvalue()))) == [header, *rows]
