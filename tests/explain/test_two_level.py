import json

import pytest

import decidendi
from decidendi import DecidendiError, TwoLevel
from decidendi.cli import main


@pytest.fixture
def text(toy):
    return " ".join([*toy.filler(300), toy.cues["won"], *toy.filler(100, seed=1)])


@pytest.mark.parametrize("name", ["windows_model", "hierarchical_model"])
def test_the_cue_leads_and_each_weight_is_that_of_plain_occlusion(name, request, toy, text):
    model = request.getfixturevalue(name)
    passages = model.explain(text, target="label", method="two-level").passages
    assert passages[0].text == toy.cues["won"]
    assert passages[0].weight > 0
    assert set(passages) < set(model.explain(text, 1, target="label").passages)


@pytest.mark.parametrize("masked", [1, 2])
def test_a_heading_is_never_cited(windows_model, toy, masked):
    text = "\n".join(["THE TOWN HALL", *toy.filler(3), "GUARDS AND TRUNCHEONS", *toy.filler(2, seed=1)])
    passages = windows_model.explain(text, 1, method=TwoLevel(1, masked, 1)).passages
    assert sorted(one.text for one in passages) == sorted([*toy.filler(3), *toy.filler(2, seed=1)])


def test_the_options_and_the_budget(hierarchical_model, text):
    def cited(budget=1.0, **options):
        return hierarchical_model.explain(text, budget, target="label", method=TwoLevel(**options)).passages

    assert len(cited(keep_chunks=1, keep_sentences=1)) == 401
    assert 0.1 * 401 < len(cited()) < 0.2 * 401
    first, second = cited(keep_chunks=0.01, mask_sentences=2, keep_sentences=0.01)
    assert first.end + 1 == second.start
    assert sum(len(one.text.split()) for one in cited(0.02)) <= 0.02 * len(text.split())


def test_metadata_is_read_but_never_cited(train_transformer, toy):
    model = train_transformer("windows", {"epochs": 1, "int8": False}, 12, config={"metadata": ["branch"]})
    document = decidendi.Document(" ".join(toy.filler(3)), "case", {"branch": "chamber"})
    passages = model.explain(document, 1.0, method=TwoLevel(keep_sentences=1)).passages
    assert sorted(one.text for one in passages) == sorted(toy.filler(3))


def test_the_command(windows_model, toy, text, tmp_path, capsys):
    (tmp_path / "case.txt").write_text(text)
    command = ["explain", str(tmp_path / "case.txt"), "--model", str(windows_model.predictor.folder)]
    options = ["--format", "jsonl", "--device", "cpu", "--keep-chunks", "0.01", "--keep-sentences", "0.01"]
    with pytest.raises(SystemExit):
        main([*command, *options, "--method", "two-level"])
    printed = capsys.readouterr()
    assert printed.err == ""
    assert [one["text"] for one in json.loads(printed.out)["passages"]] == [toy.cues["won"]]
    with pytest.raises(SystemExit):
        main([*command, *options])
    assert "--keep-chunks is an option of --method two-level" in capsys.readouterr().err


def test_refusals(toy_model):
    with pytest.raises(DecidendiError, match="needs a windows or hierarchical model"):
        toy_model.explain("The clerk left.", method="two-level")
    for options in ({"keep_chunks": 0}, {"keep_sentences": float("nan")}, {"mask_sentences": 0}):
        with pytest.raises(DecidendiError):
            TwoLevel(**options)
