import json
from pathlib import Path

from decidendi.training.recipe import RECIPES


def test_a_table_with_no_split_can_be_trained_on_and_then_scored(run, toy):
    rows = (f'01.03.{2001 + n // 10};"{row["text"]}";{row["label"]}' for n, row in enumerate(toy.rows(100)))
    Path("cases.csv").write_text("\n".join(["Decision date;Text;Label", *rows]))
    train = ("train", "cases.csv", "--recipe=bayes", "--out=model")
    evaluate = ("evaluate", "cases.csv", "--model=model", "--format=json")
    assert run(*train).status == 0
    assert "--split date" in run(*evaluate).err
    assert run(*train, "--split=date").status == 0
    assert json.loads(run(*evaluate).out)["targets"]["label"]["cases"] == 30


def test_a_bad_encoder_is_refused_before_the_corpus_is_read(run):
    result = run("train", "missing.csv", "--out=model", "--encoder=./missing")
    assert (result.status, result.err) == (1, "decidendi: encoder './missing': no such folder\n")


def test_the_help_names_every_recipe(run):
    help = run("train", "--help").out
    assert [recipe for recipe in RECIPES if recipe not in help] == []
