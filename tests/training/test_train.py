import json
import shutil

import numpy as np
import pytest

import decidendi
from decidendi import DecidendiError, Document

QUICK = {"settings": {"channels": 8, "heads": 2, "epochs": 2}}


def quick(rows, encoder, config=(), **options):
    return decidendi.train(rows, encoder=encoder, config=QUICK | dict(config), progress=False, **options)


def test_binary_multi_class_and_multi_label_targets_are_learnt_at_once(toy, toy_model):
    rows = [row for row in toy.rows() if row["split"] == "test"]
    for row, prediction in zip(rows, toy_model.predict(row["text"] for row in rows), strict=True):
        assert prediction.targets["label"].predicted == row["label"]
        assert prediction.targets["region"].predicted == row["region"]
        assert sorted(prediction.targets["topics"].predicted) == row["topics"]
        assert sum(prediction.targets["region"].probabilities.values()) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("place", [0, 1250, 2500])
@pytest.mark.parametrize("label", ["won", "lost"])
def test_a_deciding_sentence_counts_anywhere_in_20000_words(toy, toy_model, place, label):
    sentences = toy.filler(2500)
    sentences.insert(place, toy.cues[label])
    text = " ".join(sentences)
    assert len(text.split()) > 19_000
    explanation = toy_model.explain(text)
    assert explanation.targets["label"].probabilities[label] > 0.8
    assert explanation.passages[0].text == toy.cues[label]


def test_a_target_is_learnt_from_the_cases_that_have_it(toy, tiny_encoder):
    rows = toy.rows()
    for row in rows[::2]:
        row["region"] = None
    model = quick(rows, tiny_encoder, labels=["label", "region"])
    assert model.manifest.target("region").labels == ("north", "south", "west")
    for region in ("north", "south", "west"):
        assert model.predict(toy.text("won", region, seed=999)).targets["region"].predicted == region


def test_the_outcome_is_the_first_target_and_so_the_one_explained(toy):
    rows = [row | {"Outcome": row["label"]} for row in toy.rows(40)]
    model = decidendi.train(rows, recipe="bayes", labels=["region", "topics", "Outcome"], progress=False)
    assert [target.name for target in model.manifest.targets] == ["Outcome", "region", "topics"]
    assert model.explain(toy.text("won")).explained[0] == "Outcome"


def test_the_linear_part_s_penalty_by_target_and_by_contrast(toy, tiny_encoder):
    from safetensors.numpy import load_file

    from decidendi.runtime.ngrams import unpacked

    def weights(**settings):
        settings |= {"channels": 4, "heads": 1, "epochs": 1, "shares": {"label": [1, 0], "region": [1, 0]}}
        model = quick(toy.rows(40), tiny_encoder, {"settings": settings}, labels=["label", "region"])
        return np.abs(unpacked(load_file(model.predictor.folder / "linear.safetensors")))

    plain, stiff, eased = (
        weights(contrast=0),
        weights(contrast=0, c_by_target={"label": 0.01}),
        weights(contrast=1),
    )
    assert stiff[:, :2].sum() < plain[:, :2].sum() / 10
    assert stiff[:, 2:].sum() == pytest.approx(plain[:, 2:].sum(), rel=0.1)
    assert np.median(eased[:, 0]) / eased[:, 0].max() < np.median(plain[:, 0]) / plain[:, 0].max() / 2


def test_one_seed_gives_one_model_whatever_the_test_split_holds(toy, tiny_encoder):
    rows = toy.rows(60)
    changed = [
        row | {"text": "Quite other words.", "label": "void"} if row["split"] == "test" else row
        for row in rows
    ]
    first, second, other = (quick(r, tiny_encoder, seed=s) for r, s in [(rows, 1), (changed, 1), (rows, 2)])
    assert first.manifest == second.manifest
    assert first.manifest.files["encode.onnx"] != other.manifest.files["encode.onnx"]


def test_a_copy_of_a_test_case_is_not_trained_on(toy, tiny_encoder):
    rows = toy.rows(60)
    copy = rows[-1] | {"id": "copy", "split": "train", "text": rows[-1]["text"].upper().replace("\n", "\n\n")}
    model = quick([copy, *rows], tiny_encoder)
    seen = [model.predictor.was_trained_on(model.predictor.prepare(Document(row["text"]))) for row in rows]
    assert seen == [row["split"] == "train" for row in rows]
    assert "1 (the same as a test case)" in (model.predictor.folder / "README.md").read_text()


@pytest.mark.parametrize("refit", [False, True])
def test_the_dev_split_counts_as_trained_on_only_after_a_refit(toy, tiny_encoder, refit):
    rows = [row | {"split": "dev"} if number < 10 else row for number, row in enumerate(toy.rows(60))]
    predictor = quick(rows, tiny_encoder, {"validation": {"refit": refit}}).predictor
    assert predictor.was_trained_on(predictor.prepare(Document(rows[0]["text"]))) == refit


def test_the_card_reports_data_and_validation(toy_model):
    card = (toy_model.predictor.folder / "README.md").read_text()
    assert "102 cases for training, 18 cases for validation" in card
    assert "| label | single-label | 120 | lost 50.0%, won 50.0% |" in card
    assert "| label | 18 | 1.000 |" in card


def test_the_exported_network_gives_the_trained_scores(toy, tiny_encoder, monkeypatch):
    import torch
    from safetensors.numpy import load_file

    from decidendi.runtime.ngrams import Ngrams, unpacked
    from decidendi.runtime.scan import network_inputs
    from decidendi.training.recipes import scan

    trained, export = [], scan.export_network
    monkeypatch.setattr(
        scan, "export_network", lambda net, folder: export(trained.append(net) or net, folder)
    )
    predictor = quick(toy.rows(60), tiny_encoder, {"settings": {"position": True, "epochs": 2}}).predictor
    [tokens] = predictor.scorer.encode([predictor.prepare(Document(toy.text("won", sentences=400)))])
    network = trained[0](*map(torch.from_numpy, network_inputs(tokens))).detach().numpy()
    linear = load_file(predictor.folder / "linear.safetensors")
    expected = Ngrams(linear["keys"], linear["idf"]).project(tokens, unpacked(linear)) + linear["biases"]
    np.testing.assert_allclose(predictor.scorer.combine(tokens), network + expected, atol=1e-4)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"recipe": "magic"}, "unknown recipe 'magic'"),
        ({"epoks": 3}, "config: epoks: no such key"),
        ({"settings": {"heads": 0}}, "settings of scan: heads: Input should be greater than 0"),
        ({"settings": {"c_by_target": {"verdict": 1}}}, "c_by_target.verdict: the corpus has only label"),
        ({"settings": {"c": float("inf")}}, "settings.c.*should be a finite number"),
        ({"validation": {"share": 0.99}}, "all are held out for validation"),
        ({"corpus": {"labels": ["id"]}}, "no two cases have the same label"),
        ({"targets": {"verdict": {}}}, "targets.verdict: the corpus has only label"),
        ({"targets": {"label": {"within": "label"}}}, "only a multi-label target"),
        ({"validation": {"cases": "latest"}}, "do not all have a year"),
    ],
)
def test_a_bad_config_gets_one_line(toy, tiny_encoder, config, message):
    with pytest.raises(DecidendiError, match=message):
        quick(toy.rows(40), tiny_encoder, config)


def test_a_corpus_with_nothing_to_learn_is_refused(toy, tiny_encoder):
    with pytest.raises(DecidendiError, match="at least 10 are needed"):
        quick(toy.rows(8), tiny_encoder)
    with pytest.raises(DecidendiError, match="the same label"):
        quick([row | {"label": "won"} for row in toy.rows(40)], tiny_encoder)


def test_saving_replaces_a_model_and_nothing_else(toy_model, tmp_path):
    toy_model.save(tmp_path / "model")
    toy_model.save(tmp_path / "model")
    decidendi.load(tmp_path / "model").save(tmp_path / "model")
    assert decidendi.load(tmp_path / "model").manifest == toy_model.manifest
    (tmp_path / "model" / "notes.txt").write_text("mine")
    with pytest.raises(DecidendiError, match=r"holds notes\.txt"):
        toy_model.save(tmp_path / "model")
    assert (tmp_path / "model" / "notes.txt").read_text() == "mine"
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_each_missing_or_damaged_part_is_named(toy_model, tmp_path):
    for name in [*toy_model.manifest.files, "manifest.json"]:
        folder = shutil.copytree(toy_model.predictor.folder, tmp_path / name)
        (folder / name).write_bytes((folder / name).read_bytes()[:-9])
        with pytest.raises(DecidendiError, match=f"{name} is damaged"):
            decidendi.load(folder)
        (folder / name).unlink()
        with pytest.raises(DecidendiError, match=f"{name} is missing"):
            decidendi.load(folder)


def test_a_later_format_is_refused(toy_model, tmp_path):
    toy_model.save(tmp_path / "model")
    (tmp_path / "model" / "manifest.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(DecidendiError, match="model format 99"):
        decidendi.load(tmp_path / "model")


def test_the_opening_is_in_every_sample(toy, tiny_encoder, monkeypatch):
    from decidendi.training.scan.learner import ScanLearner

    firsts, sample = [], ScanLearner._sample

    def watched(*arguments):
        ids, positions = sample(*arguments)
        firsts.append(positions[0, 0].item())
        return ids, positions

    monkeypatch.setattr(ScanLearner, "_sample", watched)
    settings = {"position": True, "opening": 1, "sentence_dropout": 0.8, "epochs": 1}
    quick(toy.rows(30), tiny_encoder, {"settings": settings})
    assert set(firsts) == {0}
