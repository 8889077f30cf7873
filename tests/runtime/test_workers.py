import shutil
import subprocess
import sys

import psutil
import pytest

import decidendi
from decidendi.documents import Document
from decidendi.errors import DecidendiError
from decidendi.runtime.folder import find_model


@pytest.fixture
def cases(toy, monkeypatch):
    """Each is a batch of its own."""
    monkeypatch.setattr("decidendi.documents.batches._BATCH_CHARACTERS", 1)
    return [Document(toy.text("won", seed=n), f"c{n}") for n in range(12)]


def test_the_library_s_workers_answer_as_one_process_does_and_then_end(cases, monkeypatch):
    model, before = decidendi.load("ecthr"), psutil.Process().children(recursive=True)
    alone = model.explain(cases, 0.5, answer_all=True, workers=1)
    monkeypatch.setattr("decidendi.runtime.predictor.Predictor.prepare", None)
    together = model.explain(cases, 0.5, answer_all=True, workers=2)
    assert together == alone
    assert together[0].passages
    assert together[0]._repr_html_()
    assert set(psutil.Process().children(recursive=True)) <= set(before)


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    (tmp_path / "script.py").write_text(
        "import decidendi.documents.batches\n"
        "decidendi.documents.batches._BATCH_CHARACTERS = 1\n"
        "print('started')\n"
        "print(len(decidendi.load('ecthr').predict(['He was held.'] * 9, workers=2)))\n"
    )
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("started\n9\n", "")


def test_workers_never_answer_with_another_model_than_the_one_loaded(cases, tmp_path):
    model = decidendi.load(shutil.copytree(find_model("ecthr"), tmp_path / "model"))
    decidendi.load("india").save(tmp_path / "model")
    with pytest.raises(DecidendiError, match="another model has been saved there"):
        model.predict(cases, workers=2)


def test_no_workers_at_all_is_refused():
    with pytest.raises(DecidendiError, match="at least one worker"):
        decidendi.load("ecthr").predict("He was held.", workers=0)
