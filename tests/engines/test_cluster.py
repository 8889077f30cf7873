"""On a real Ray, which listens on the loopback address alone."""

import ipaddress
import os
import pickle
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

from decidendi.engines import cluster

needs_ray = pytest.mark.skipif(not find_spec("ray"), reason="the 'ray' extra is absent")

HEAD = """
import sys
from decidendi.engines import cluster
cluster.import_ray(None)
import ray
with cluster._connected(None, 1):
    print(ray.get_runtime_context().gcs_address, flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def home():
    """For Ray's logs, sockets and token. A socket's path must be short, and tmp_path is not."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def start(arguments, home):
    # At their usual low priority, workers starve on a busy machine.
    environment = os.environ | {"HOME": str(home), "RAY_TMPDIR": str(home), "RAY_worker_niceness": "0"}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(arguments, env=environment, text=True, **pipes)


def family(child):
    """The command line of `child` and of each process that it has started."""
    lines = {}
    with suppress(psutil.Error):
        for process in [parent := psutil.Process(child.pid), *parent.children(recursive=True)]:
            with suppress(psutil.Error):
                lines[process] = " ".join(process.cmdline())
    return lines


def addresses(processes):
    for process in processes:
        with suppress(psutil.Error):
            yield from (end.ip for one in process.net_connections() for end in (one.laddr, one.raddr) if end)


@needs_ray
def test_a_local_ray_gives_the_same_records_when_a_worker_is_killed(run, command, home):
    asked = ["predict", "cases.jsonl", "--answer-all", "--format=jsonl"]
    busy = []
    with start([*command, *asked, "--engine=ray", "--workers=2", "--out=ray.jsonl"], home) as child:
        while not busy:
            assert child.poll() is None
            time.sleep(0.1)
            seen = family(child)
            busy = [process for process, line in seen.items() if line.startswith("ray::Map")]
        busy[0].kill()
        used = set(addresses(seen))
        assert "row 21" in child.communicate(timeout=300)[1]
    assert Path("ray.jsonl").read_text() == run(*asked, "--workers=1").out

    assert used
    assert all(ipaddress.ip_address(one.removeprefix("::ffff:")).is_loopback for one in used)
    # That process would ask the clouds' metadata addresses where it is.
    assert not any("dashboard.py" in line for line in seen.values())
    logs = [path.read_bytes() for path in home.rglob("*") if path.is_file()]
    assert any(b"_answer" in log for log in logs)
    assert not any(word in log for log in logs for word in (b"truncheons", b"harbour office"))


@needs_ray
def test_explain_and_extract_join_a_running_ray(run, command, home):
    with start([sys.executable, "-c", HEAD], home) as head:
        address = head.stdout.readline().strip()
        assert address.startswith("127.0.0.1:")
        for asked in (["explain", "--answer-all", "--format=csv"], ["extract", "--court=ecthr"]):
            child = start([*command, *asked, "cases.jsonl", "--engine=ray", "--ray-address", address], home)
            alone = run(*asked, "cases.jsonl", "--workers=1")
            assert child.communicate(timeout=300) == (alone.out, alone.err)
        head.communicate(timeout=120)


def test_a_failure_in_a_worker_gives_ray_nothing_to_log(monkeypatch):
    def fail(task):
        raise ValueError("the applicant was beaten")

    monkeypatch.setattr(cluster, "_opened", fail)
    answers = cluster._answer({"batch": pickle.dumps([])}, None)["answers"]
    assert "ValueError" in str(pickle.loads(answers))
    assert b"beaten" not in answers


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--engine=ray"], 'pip install ".[ray]"'),
        (["--ray-address=auto"], "--engine ray"),
        (["--engine=ray", "--device=cuda"], "CPUs"),
        (["--engine=ray", "--ray-address=ray://127.0.0.1:10001"], "Ray Client"),
    ],
)
def test_what_cannot_run_gets_one_line(run, monkeypatch, options, cause):
    monkeypatch.setitem(sys.modules, "ray", None)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    result = run("predict", "cases.jsonl", *options)
    [line] = result.err.splitlines()
    assert result.status == 1
    assert cause in line
