import json
import sys
from pathlib import Path

import pytest

BATCH = 4000
PROGRAM = f"""
import decidendi.cli, decidendi.documents.batches
decidendi.documents.batches._BATCH_CHARACTERS = {BATCH}
decidendi.cli.main()
"""


@pytest.fixture(autouse=True)
def cases(tmp_path, monkeypatch, toy):
    """A table of 60 cases, two to a batch, whose row 21 is bad."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("decidendi.documents.batches._BATCH_CHARACTERS", BATCH)
    rows = [
        {"id": f"c{n}", "text": toy.text("won", sentences=30, seed=n) if n != 20 else ""} for n in range(60)
    ]
    Path("cases.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return rows


@pytest.fixture
def command():
    """Starts the command in a process of its own, with batches of the same size."""
    return [sys.executable, "-c", PROGRAM]
