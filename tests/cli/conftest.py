import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def examples(tmp_path, monkeypatch):
    """Each test runs in a folder of its own that holds the example cases."""
    for path in (Path(__file__).parents[2] / "examples").glob("*.txt"):
        shutil.copy(path, tmp_path)
    monkeypatch.chdir(tmp_path)
