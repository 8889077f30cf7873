import io
import json
import shutil
import subprocess
from pathlib import Path

import psutil
import pytest

import decidendi
from decidendi.courts import preparation
from decidendi.runtime.folder import find_model, write_manifest

COMMANDS = [["predict"], ["explain", "--answer-all"], ["extract", "--court=ecthr"]]


@pytest.fixture
def prepared(monkeypatch):
    """The ids of the documents that this process answers. Ctrl-C comes at the one named `stop`."""

    class Ids(list):
        stop = None

    def prepare(document, *arguments, **options):
        if document.id == ids.stop:
            ids.stop = None
            ids.clear()
            raise KeyboardInterrupt
        ids.append(document.id)
        return preparation.prepare(document, *arguments, **options)

    ids = Ids()
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    for module in ("runtime.predictor", "courts.extraction"):
        monkeypatch.setattr(f"decidendi.{module}.prepare", prepare)
    return ids


def names():
    return sorted(path.name for path in Path().iterdir())


def test_a_killed_run_leaves_no_worker_and_resumes(run, command, prepared, toy, monkeypatch):
    asked = ["explain", "cases.jsonl", "-", "--answer-all", "--out", "answers.csv"]
    Path("answers.csv").write_text("earlier")
    # It cannot end, since standard input does not.
    with subprocess.Popen(
        [*command, *asked, "--workers=2"], stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as child:
        assert "row 21" in child.stderr.readline()
        workers = psutil.Process(child.pid).children(recursive=True)
        second = run(*asked)
        child.kill()
        # Standard error ends only when the last process that holds it does.
        child.communicate(timeout=60)
    assert len(workers) >= 2
    assert second.err == "decidendi: answers.csv: another run is writing it\n"
    assert Path("answers.csv").read_text() == "earlier"
    assert {path.stat().st_mode & 0o077 for path in Path().glob(".answers.csv.resume*")} == {0}

    def again(*arguments):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(toy.text("lost").encode())))
        return run(*arguments)

    resumed = again(*asked)
    assert (resumed.status, resumed.err.count("row 21"), resumed.err.count("Resuming")) == (1, 1, 1)
    assert "c19" not in prepared
    assert Path("answers.csv").read_bytes().decode() == again(*asked[:-2], "--format=csv").out
    assert names() == ["answers.csv", "cases.jsonl"]


@pytest.mark.parametrize("format", ["jsonl", "csv"])
@pytest.mark.parametrize("asked", COMMANDS, ids=lambda asked: asked[0])
def test_each_command_resumes_to_the_same_file(run, prepared, asked, format):
    prepared.stop = "c10"
    assert run(*asked, "cases.jsonl", "--out", f"a.{format}").status == 130
    assert not Path(f"a.{format}").exists()
    run(*asked, "cases.jsonl", "--out", f"a.{format}")
    assert prepared == [f"c{n}" for n in range(10, 60) if n != 20]
    assert Path(f"a.{format}").read_bytes().decode() == run(*asked, "cases.jsonl", "--format", format).out


@pytest.mark.parametrize(
    ("change", "first"), [("option", "c0"), ("model", "c0"), ("text", "c4"), ("id", "c4"), ("shorter", None)]
)
def test_what_has_changed_is_answered_afresh(run, prepared, cases, change, first):
    asked = ["predict", "cases.jsonl", "--model", shutil.copytree(find_model("ecthr"), Path("model"))]
    prepared.stop = "c10"
    run(*asked, "--out=a.jsonl")
    if change == "option":
        asked.append("--answer-all")
    elif change == "model":
        write_manifest(Path("model"), decidendi.load("model").manifest.model_copy(update={"screen": False}))
    elif change == "shorter":
        del cases[4:]
    else:
        cases[5][change] = cases[5][change].replace("c", "k")
    Path("cases.jsonl").write_text("".join(json.dumps(row) + "\n" for row in cases))
    run(*asked, "--out=a.jsonl")
    assert next(iter(prepared), None) == first
    assert Path("a.jsonl").read_text() == run(*asked, "--format=jsonl").out


def test_a_run_that_answers_nothing_leaves_nothing(run):
    assert run("extract", "missing.txt", "--court=ecthr", "--out=a.csv").status == 1
    assert names() == ["cases.jsonl"]


def test_a_damaged_journal_is_named(run):
    Path(".a.csv.resume").write_text("not a database" * 100)
    assert ".a.csv.resume: is damaged" in run("extract", "cases.jsonl", "--court=ecthr", "--out=a.csv").err
