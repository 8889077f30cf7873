import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from decidendi.cli import main


@pytest.fixture(autouse=True)
def examples(tmp_path, monkeypatch):
    """Each test runs in a folder of its own that holds the example cases."""
    for path in (Path(__file__).parents[2] / "examples").glob("*.txt"):
        shutil.copy(path, tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=exit.value.code, out=out, err=err)

    return run
