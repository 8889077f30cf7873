import os
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import pytest


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], stderr=subprocess.PIPE, text=True, **options)


def test_version(run):
    assert run("--version").out == f"decidendi {version('decidendi')}\n"


def test_help_imports_nothing_heavy():
    finished = python("-X", "importtime", "-m", "decidendi", "explain", "--help", stdout=subprocess.PIPE)
    imported = {line.rpartition("|")[2].strip() for line in finished.stderr.splitlines()}
    assert "--budget" in finished.stdout
    assert "typer" in imported
    assert not imported & {"numpy", "rich", "onnxruntime", "torch", "decidendi.model"}


@pytest.mark.parametrize("format", ["table", "jsonl"])
def test_a_closed_pipe_is_quiet(format):
    reading, writing = os.pipe()
    os.close(reading)
    finished = python("-m", "decidendi", "predict", "detention.txt", "--format", format, stdout=writing)
    os.close(writing)
    assert (finished.returncode, finished.stderr) == (1, "")


def failing(error):
    def fail(*arguments, **options):
        raise error

    return fail


def test_ctrl_c_is_quiet_and_leaves_no_file(run, monkeypatch):
    monkeypatch.setattr("decidendi.runtime.predictor.Predictor.predict", failing(KeyboardInterrupt))
    before = set(Path().iterdir())
    result = run("predict", "detention.txt", "--out", "answers.csv")
    assert (result.status, result.err) == (130, "")
    assert set(Path().iterdir()) == before


def test_an_unexpected_failure_quotes_no_case_text_unless_asked(run, monkeypatch):
    monkeypatch.setattr("decidendi.model.load", failing(ValueError("the applicant was beaten")))
    result = run("predict", "detention.txt")
    assert result.status == 1
    assert result.err == "decidendi: unexpected ValueError. Run again with DECIDENDI_DEBUG=1 to see where.\n"
    monkeypatch.setenv("DECIDENDI_DEBUG", "1")
    with pytest.raises(ValueError, match="beaten"):
        run("predict", "detention.txt")


def test_a_file_name_cannot_command_the_terminal(run):
    assert run("predict", "a\x1b[2J\nb.txt").err.removesuffix("\n").isprintable()


@pytest.mark.parametrize(
    ("missing", "command"),
    [
        ("torch", "train cases.csv --out model"),
        ("matplotlib", "evaluate cases.csv --report report.html"),
        ("matplotlib", "corpus describe cases.csv --plot plot.svg"),
    ],
)
def test_a_command_without_its_extra_prints_the_install_line(missing, command):
    Path("cases.csv").write_text("text,label\n" + "".join(f"Case {n} ended.,{n % 2}\n" for n in range(40)))
    program = f"import sys; sys.modules['{missing}'] = None; from decidendi.cli import main; main()"
    finished = python("-c", program, *command.split())
    [line] = finished.stderr.splitlines()
    assert finished.returncode == 1
    assert line.endswith('pip install ".[train]"')


def test_train_passes_its_options_on(run, monkeypatch):
    # Imported first, so that it keeps the real `train`.
    import_module("decidendi.training.sweep")
    calls = []
    monkeypatch.setattr(
        "decidendi.training.train.train", lambda corpus, **options: calls.append((corpus, options))
    )
    result = run("train", "c.csv", "--out=m", "--label=a", "--label=b", "--court=ecthr", "--seed=0")
    given = {
        "out": Path("m"),
        "labels": ("a", "b"),
        "court": "ecthr",
        "seed": 0,
        "config": {},
        "device": "auto",
    }
    assert (result.status, result.out) == (0, "")
    assert calls == [(Path("c.csv"), given | dict.fromkeys(["recipe", "encoder", "cache"]))]


def test_closed_standard_output_is_named(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout", None)
        assert "standard output is closed" in run("predict", "detention.txt").status


def test_the_help_cuts_no_commands_summary_short(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    for group in ([], ["corpus"]):
        assert "..." not in run(*group, "--help").out.partition("Commands:")[2]
