import pytest

import decidendi
from decidendi.training import loop

WINDOWS = {"window": 64, "epochs": 2, "batch_size": 8, "trained_layers": "all", "int8": False}
SCAN = {"channels": 8, "heads": 2, "epochs": 3, "batch_size": 8}
CONFIGS = {
    "scan": {"settings": SCAN, "validation": {"refit": True}},
    "windows": {"recipe": "windows", "settings": WINDOWS | {"pretraining": {"epochs": 1}}},
    "ensemble": {
        "recipe": "ensemble",
        "settings": {"members": [{"recipe": "scan", "settings": SCAN | {"dropout": d}} for d in (0.1, 0.4)]},
    },
}


@pytest.fixture
def train(toy, tiny_encoder, tmp_path, monkeypatch):
    """Trains into `out` with a checkpoint at every step. Returns the steps taken, or stops after `stop`."""
    step, steps = loop._Run._step, []
    monkeypatch.setattr(loop, "SECONDS_WITHIN_EPOCH", 0)
    monkeypatch.setattr(loop, "SECONDS_AFTER_EPOCH", 0)

    def train(config, out, stop=None, rows=None):
        def counted(run, batch):
            if len(steps) == stop:
                raise KeyboardInterrupt
            steps.append(step(run, batch))

        steps.clear()
        monkeypatch.setattr(loop._Run, "_step", counted)
        options = {"encoder": tiny_encoder, "progress": False, "device": "cpu"}
        decidendi.train(rows or toy.rows(40), config=config | {"name": "toy"}, out=tmp_path / out, **options)
        return len(steps)

    return train


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("recipe", CONFIGS)
def test_a_run_stopped_again_and_again_writes_the_same_model(train, tmp_path, recipe):
    steps = train(CONFIGS[recipe], "whole")
    stops = [4, 2, steps - 8]
    for stop in stops:
        with pytest.raises(KeyboardInterrupt):
            train(CONFIGS[recipe], "stopped", stop)
    kept = files(tmp_path / "stopped.checkpoint")
    assert {path.suffix for path in kept} == {".json", ".safetensors"}
    assert not any(b"truncheons" in data for data in kept.values())
    assert train(CONFIGS[recipe], "stopped") == steps - sum(stops)
    assert files(tmp_path / "stopped") == files(tmp_path / "whole")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["stopped", "whole"]


@pytest.mark.parametrize("change", ["config", "text", "label"])
def test_another_config_or_corpus_starts_afresh(train, toy, change):
    config, rows = {"settings": SCAN | {"best_epoch": 1}}, toy.rows(40)
    with pytest.raises(KeyboardInterrupt):
        train(config, "model", stop=2)
    if change == "config":
        config["settings"]["dropout"] = 0.05
    else:
        rows[0][change] = rows[1]["label"] if change == "label" else toy.text("won", seed=99)
    # A resumed run would have only one step left.
    with pytest.raises(KeyboardInterrupt):
        train(config, "model", stop=2, rows=rows)


def test_a_folder_of_the_same_name_is_never_deleted(train, tmp_path):
    (tmp_path / "model.checkpoint").mkdir()
    (tmp_path / "model.checkpoint" / "notes.txt").write_text("mine")
    with pytest.raises(decidendi.DecidendiError, match="in the way"):
        train(CONFIGS["scan"], "model")
    assert (tmp_path / "model.checkpoint" / "notes.txt").read_text() == "mine"
