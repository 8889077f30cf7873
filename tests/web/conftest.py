import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

import decidendi
from decidendi.corpora.options import CorpusOptions
from decidendi.explain.similar import build_index
from decidendi.web.app import create_app
from decidendi.web.desk import Desk
from decidendi.web.guard import Access

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def example():
    return lambda name: (EXAMPLES / f"{name}.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def ecthr():
    return decidendi.load("ecthr")


@pytest.fixture(scope="session")
def decided(tmp_path_factory, example):
    """The folder of an index of four fictional cases, one with markup in its name."""
    folder = tmp_path_factory.mktemp("decided")
    cases = [
        ("ORLEK v. NORVANIA", "detention", "violation", ["3"], "NOR", 2004),
        ("<i>SELM</i> v. ALDMERE", "detention", "no violation", ["3"], "ALD", 2011),
        ("TARVI v. NORVANIA", "defamation", "violation", ["10"], "NOR", 2012),
        ("UDREN v. ALDMERE", "judgment", "no violation", ["6"], "ALD", 2001),
    ]
    with (folder / "cases.jsonl").open("w") as file:
        for place, (name, text, outcome, articles, state, year) in enumerate(cases):
            row = {"id": f"001-{place}", "text": example(text)[: 2500 + 200 * place], "name": name}
            row |= {"outcome": outcome, "at_issue": articles, "state": state, "year": year}
            print(json.dumps(row), file=file)
    options = CorpusOptions(labels=("outcome", "at_issue"))
    build_index(decidendi.load_corpus(folder / "cases.jsonl", options), folder / "index", court="ecthr")
    return folder / "index"


@pytest.fixture
def connect(ecthr):
    """A client of an app in this process: no socket is opened, whatever the address."""

    def connect(access=None, models=None, indexes=(), url="http://127.0.0.1:8765"):
        return TestClient(create_app(Desk(models or [ecthr], indexes), access or Access()), base_url=url)

    return connect


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture(scope="session")
def server(tmp_path_factory, ecthr, decided):
    """The real command on a free port of loopback, with a model of the user's and an index."""
    folder = tmp_path_factory.mktemp("server")
    ecthr.save(folder / "clinic")
    with serving("--model", "ecthr", "--model", folder / "clinic", "--index", decided, cwd=folder) as running:
        yield running


@pytest.fixture(scope="session")
def serve():
    return serving


@contextmanager
def serving(*arguments, **options):
    command = [sys.executable, "-m", "decidendi", "serve", "--port", "0", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes, **options) as process:
        try:
            line = process.stdout.readline()
            link = re.search(r"http://\S+", line)
            assert link, line
            yield SimpleNamespace(link=link[0], process=process)
        finally:
            process.kill()
