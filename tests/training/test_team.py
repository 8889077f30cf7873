import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import decidendi

# SIOCSIFFLAGS with IFF_UP, as `ip link set lo up` does, and then the command.
BRING_UP = """
import fcntl, os, socket, struct, sys
fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 1))
os.execvp(sys.argv[1], sys.argv[1:])
"""


@pytest.fixture
def loopback_only():
    """Runs a command with no other interface, since PyTorch's launcher listens on all that there are."""
    prefix = ["unshare", "--map-root-user", "--net", sys.executable, "-c", BRING_UP]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"], capture_output=True).returncode:
        pytest.skip("this system gives no private network namespace")
    return prefix


def test_two_processes_share_each_batch_and_write_one_model(
    toy, toy_corpus, tiny_encoder, tmp_path, loopback_only
):
    (tmp_path / "small.toml").write_text("[settings]\nchannels = 16\nheads = 2\nepochs = 4\n")
    # --multi_gpu is how accelerate starts several processes without MPI, with GPUs or none.
    launch = ["-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes=2", "--main_process_port=0"]
    train = [
        "train",
        toy_corpus,
        "--out=model",
        "--encoder",
        tiny_encoder,
        "--config=small.toml",
        "--device=cpu",
    ]
    finished = subprocess.run(
        [*loopback_only, sys.executable, *launch, Path(__file__).with_name("launched.py"), *train],
        cwd=tmp_path,
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stderr

    first, second = (json.loads((tmp_path / f"{rank}.json").read_text()) for rank in (0, 1))
    assert (len(first["together"]["seen"]), len(second["together"]["seen"])) == (6, 4)
    assert sorted(first["together"]["seen"] + second["together"]["seen"]) == sorted(first["alone"]["seen"])
    assert first["together"]["weights"] == second["together"]["weights"]
    assert first["together"]["weights"] == pytest.approx(first["alone"]["weights"], abs=1e-6)
    for one in (first, second):
        assert one["resumed"] == {"seen": one["noisy"]["seen"][1:], "weights": first["noisy"]["weights"]}

    assert (finished.stderr.count("Epoch 1 of 4"), finished.stderr.count("Saved the model")) == (1, 1)
    assert not (tmp_path / "model.checkpoint").exists()
    rows = [row for row in toy.rows() if row["split"] == "test"]
    answers = decidendi.load(tmp_path / "model").predict([row["text"] for row in rows], answer_all=True)
    assert [one.targets["label"].predicted for one in answers] == [row["label"] for row in rows]


def test_a_sweep_refuses_several_processes(toy_corpus, tmp_path, monkeypatch):
    monkeypatch.setenv("WORLD_SIZE", "2")
    with pytest.raises(decidendi.DecidendiError, match="one process"):
        decidendi.sweep(toy_corpus, {"sweep": {"seed": [0, 1]}}, tmp_path / "runs")
