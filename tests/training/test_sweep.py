import csv
import tomllib
from pathlib import Path

import pytest

import decidendi
from decidendi import DecidendiError
from decidendi.cli import main
from decidendi.evaluation.scoring import evaluate
from decidendi.runtime.classical import HashedWords
from decidendi.training import preparations, sweep
from decidendi.training.config import read_config
from decidendi.training.train import check_config
from decidendi.training.variants import expand

TWO = {"corpus": {"split": "random"}, "sweep": {"recipe": ["svm", "bayes"]}}


def counted(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args, **named: calls.append(named) or real(*args, **named))
    return calls


def test_each_variant_is_run_with_each_combination():
    fields = tomllib.loads("""
        settings = { heads = 8, layers = 9 }
        [sweep]
        "settings.layers" = [1, 2]
        corpus.split = ["date"]
        seed = [1, 2]
        variants = [{ name = "plain" }, { name = "../no lstm", settings.lstm = false }]
    """)
    runs = expand(fields, {"seed": 7})
    assert list(runs) == [f"{name},layers={n},split=date" for name in ("plain", "no-lstm") for n in (1, 2)]
    assert runs["no-lstm,layers=2,split=date"] == {
        "name": "no-lstm,layers=2,split=date",
        "settings": {"heads": 8, "layers": 2, "lstm": False},
        "corpus": {"split": "date"},
        "seed": 7,
    }


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({}, "must be a table of keys"),
        ({"seed": 3}, "sweep.seed: must be a list"),
        ({"seed": [1, 1]}, "two runs would be named 'seed=1'"),
        ({"variants": [{"seed": 1}]}, "each with a name"),
        ({"settings.c": [1, -1]}, "run c=-1: settings of svm: c"),
        ({"recipe": ["svm", "magic"]}, "run recipe=magic: unknown recipe"),
        ({"recipe.name": ["svm"]}, "recipe is not a table"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_run(toy, tmp_path, table, message):
    with pytest.raises(DecidendiError, match=message):
        decidendi.sweep(toy.rows(40), {"recipe": "svm", "sweep": table}, tmp_path / "out", progress=False)
    assert not (tmp_path / "out").exists()


def test_runs_share_preparation_and_tokens_and_give_what_evaluate_gives(toy, tmp_path, monkeypatch):
    rows = [{"text": toy.text(seed=n), "label": n % 2} for n in range(60)]
    prepared, tokenised = (
        counted(monkeypatch, preparations, "prepare"),
        counted(monkeypatch, HashedWords, "tokens"),
    )
    results = decidendi.sweep(iter(rows), TWO, tmp_path, progress=False)
    assert len(prepared) == 60
    # Each saved model also reads its 6 validation and 18 test cases for itself.
    assert len(tokenised) == 42 + 2 * (6 + 18)
    for result in results:
        scored = evaluate(decidendi.load(tmp_path / result.name).predictor, rows).targets["label"]
        assert result.test["label"] == {"cases": 18} | scored.summary()
    alone = decidendi.train(rows, recipe="bayes", config={"corpus": TWO["corpus"]}, progress=False)
    assert alone.manifest.files == decidendi.load(tmp_path / "recipe=bayes").manifest.files


def test_a_stopped_sweep_trains_only_what_is_missing_or_changed(toy, tmp_path, monkeypatch):
    rows = toy.rows(40)

    def run(table, config=TWO):
        trained.clear()
        decidendi.sweep(table, config, tmp_path, progress=False)
        return [call["out"].name for call in trained]

    trained = counted(monkeypatch, sweep, "train")
    with monkeypatch.context() as patch:
        patch.setattr(sweep, "evaluate", lambda *_, **__: (_ for _ in ()).throw(KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            run(rows)
    assert run(rows) == ["recipe=bayes"]
    assert run(rows) == []
    (tmp_path / "recipe=svm").rename(tmp_path / "moved")
    assert run(rows) == ["recipe=svm"]
    assert len(run(rows, TWO | {"seed": 1})) == 2
    assert len(run([rows[0] | {"label": "lost"}, *rows[1:]], TWO | {"seed": 1})) == 2


def test_a_folder_of_other_things_is_left_alone(toy, tmp_path):
    (tmp_path / "ablation.csv").write_text("mine")
    with pytest.raises(DecidendiError, match="neither empty nor an earlier sweep"):
        decidendi.sweep(toy.rows(40), TWO, tmp_path, progress=False)


def test_the_command_prints_and_saves_the_table(toy_corpus, tmp_path, capsys):
    (tmp_path / "sweep.toml").write_text('[corpus]\nsample = 30\n[sweep]\n"settings.c" = [0.1, 1]')
    options = ["--recipe", "svm", "--config", str(tmp_path / "sweep.toml"), "--out", str(tmp_path / "out")]
    with pytest.raises(SystemExit, match="0"):
        main(["train", str(toy_corpus), *options])
    assert ["c=0.1", *["1.000"] * 5] in [line.split() for line in capsys.readouterr().out.splitlines()]
    table = csv.DictReader((tmp_path / "out" / "ablation.csv").read_text().splitlines())
    assert [(row["run"], row["test:label:cases"]) for row in table] == [("c=0.1", "30"), ("c=1", "30")]


def test_a_config_extends_the_one_beside_it_key_by_key(tmp_path):
    (tmp_path / "base.toml").write_text("seed = 1\n[settings]\nc = 1\nfeatures = [1, 2]")
    (tmp_path / "own.toml").write_text('extends = "base.toml"\nsettings.features = [3]')
    assert read_config(tmp_path / "own.toml") == {"seed": 1, "settings": {"c": 1, "features": [3]}}
    for value, cause in {
        '"own.toml"': "itself",
        '"absent.toml"': "absent.toml: No such",
        "1": "must be",
    }.items():
        (tmp_path / "base.toml").write_text(f"extends = {value}")
        with pytest.raises(DecidendiError, match=cause):
            read_config(tmp_path / "own.toml")


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parents[2] / "configs").glob("*.toml")), ids=lambda p: p.name
)
def test_every_shipped_config_is_valid(path):
    fields = read_config(path)
    for run in expand(fields, {}).values() if "sweep" in fields else [fields]:
        assert check_config(run)[0].recipe == run.get("recipe", "scan")
