import json
from pathlib import Path

import pytest


@pytest.fixture
def evaluate(run, toy, toy_corpus, toy_model):
    toy_model.save("toy")
    experts = {name: {"exp": {"Rank1": toy.cues["won"]}} for name in ("User 1", "User 2")}
    Path("gold.json").write_text(json.dumps({"case-150": experts, "case-152": experts}))
    return lambda *options: run("evaluate", toy_corpus, "--model", "toy", *options)


def test_the_table_has_each_expert_the_baselines_and_faithfulness(evaluate):
    result = evaluate("--explanations", "gold.json")
    assert result.status == 0
    for words in ("2 cases, budget 0.2", "mean of 2 experts", "with User 2", "METEOR", "tail", "sufficiency"):
        assert words in result.out


def test_several_models_side_by_side_as_json(evaluate):
    result = evaluate("--model", "./toy", "--explanations", "gold.json", "--budget", 0.01, "--format", "json")
    record = json.loads(result.out)
    assert list(record["agreement"]) == ["toy", "./toy", "random", "opening", "tail"]
    assert record["agreement"]["./toy"]["plain_rouge_2"] == 1
    assert list(record["faithfulness"]) == list(record["deletion"]) == ["toy", "./toy"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--budget", 0.3], "options of --explanations"),
        (["--explanations", "absent.json"], "absent.json: no such file"),
        (["--explanations", "gold.json", "--by", "year"], "are for predictions"),
        (["--explanations", "gold.json", "--out", "gold.json"], "would be lost"),
    ],
)
def test_a_mistake_gets_one_line(evaluate, options, message):
    result = evaluate(*options)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert message in result.err
