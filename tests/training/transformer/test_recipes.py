import json
import subprocess
import sys

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from sklearn.metrics import f1_score

import decidendi
from decidendi.training.recipes import hierarchical
from decidendi.training.transformer import frozen, graphs, int8, learner

BRIEF = {"epochs": 1, "int8": False}
SMALL = {"epochs": 1, "feed_forward": 8, "layers": 1}
PREDICT = """
import json, sys, decidendi
results = decidendi.load(sys.argv[1], device="cpu").predict(json.load(sys.stdin))
assert "torch" not in sys.modules
print(json.dumps([result.to_record()["targets"] for result in results]))
"""
EXPLAIN = """
import json, sys, decidendi
print(json.dumps(decidendi.load(sys.argv[1], device="cpu").explain(sys.argv[2]).to_record()))
assert "torch" not in sys.modules
"""


def scores(model, texts):
    predictor = model.predictor
    encoded = predictor.scorer.encode([predictor.prepare(decidendi.Document(text)) for text in texts])
    return np.array([predictor.scorer.combine(one) for one in encoded])


@pytest.fixture
def no_export(monkeypatch):
    def fail(*arguments):
        raise RuntimeError("no such operator")

    monkeypatch.setattr(graphs, "export", fail)


@pytest.mark.parametrize("name", ["windows_model", "hierarchical_model"])
def test_learns_cues_past_token_512_and_runs_without_torch(name, request, train_transformer):
    folder = request.getfixturevalue(name).predictor.folder
    rows = [row for row in train_transformer.rows if row["split"] == "test"]
    texts = json.dumps([row["text"] for row in rows])
    run = subprocess.run([sys.executable, "-c", PREDICT, folder], input=texts, text=True, capture_output=True)
    assert run.stderr == ""
    found = json.loads(run.stdout)
    for target in ("label", "region"):
        predicted = [one[target]["predicted"] for one in found]
        assert f1_score([row[target] for row in rows], predicted, average="macro") >= 0.9
    for topic in ("land", "speech"):
        predicted = [topic in one["topics"]["predicted"] for one in found]
        assert f1_score([topic in row["topics"] for row in rows], predicted) >= 0.9


def test_occlusion_encodes_only_the_windows_that_change(windows_model, toy, monkeypatch):
    sentences = [*toy.filler(200), toy.cues["won"], *toy.filler(5)]
    reader, counts = windows_model.predictor.scorer.reader, []
    encode = reader.encode
    monkeypatch.setattr(reader, "encode", lambda windows: (counts.append(len(windows)), encode(windows))[1])
    assert windows_model.explain(" ".join(sentences), target="label:won").passages[0].text == toy.cues["won"]
    assert len(sentences) <= sum(counts) < 1.2 * len(sentences)


def test_in_one_window_occlusion_is_prediction_without_the_sentence(hierarchical_model, toy):
    sentences, predictor = toy.text("won", sentences=4).split("\n"), hierarchical_model.predictor
    [encoded] = predictor.scorer.encode([predictor.prepare(decidendi.Document(" ".join(sentences)))])
    others = [" ".join(sentences[:place] + sentences[place + 1 :]) for place in range(5)]
    np.testing.assert_array_equal(predictor.scorer.occlude(encoded), scores(hierarchical_model, others))


def test_occlusion_repeats_level_3_for_a_section_and_not_for_the_case(train_transformer, toy, monkeypatch):
    trained, save = [], hierarchical.keep_one_graph
    monkeypatch.setattr(
        hierarchical, "keep_one_graph", lambda *given: (trained.append(given[1]), save(*given))[1]
    )
    settings = BRIEF | {"window": 64, "level3": SMALL | {"section": 3}}
    predictor = train_transformer("hierarchical", settings, 10).predictor
    scorer, read = predictor.scorer, []
    [encoded] = scorer.encode([predictor.prepare(decidendi.Document(" ".join(toy.filler(80))))])
    sum_up = scorer._sum_up
    monkeypatch.setattr(scorer, "_sum_up", lambda chunks: (read.append(len(chunks)), sum_up(chunks))[1])
    found = scorer.occlude(encoded)
    assert len(encoded.vectors) > 10
    assert sum(read) < 4 * len(found)

    [cut] = scorer.reader.cutter.cut([encoded.sentences])
    for sentence, row in enumerate(found):
        vectors, places = encoded.vectors.copy(), cut.windows_of(sentence)
        vectors[places] = scorer.reader.encode(
            [cut.without(one, range(sentence, sentence + 1)) for one in places]
        )
        np.testing.assert_allclose(row, trained[0](torch.from_numpy(vectors))[0].detach(), atol=1e-5)


def test_saved_settings_are_used_and_int8_does_not_depend_on_the_batch(train_transformer, toy):
    settings = {"window": 64, "overlap": 5, "max_windows": 2, "pooling": "max", "learn_from": "windows"}
    model = decidendi.load(
        train_transformer("windows", settings | BRIEF | {"int8": True}, 12).predictor.folder
    )
    assert b"MatMulInteger" in (model.predictor.folder / "encode.onnx").read_bytes()
    texts = [" ".join(toy.filler(count)) for count in (100, 30, 3)]
    together = scores(model, texts)
    np.testing.assert_array_equal(together, [scores(model, [text])[0] for text in texts])
    np.testing.assert_array_equal(together[0], together[1])
    [vectors] = model.predictor.scorer.reader.read([toy.filler(100)])
    assert len(vectors) == 2
    np.testing.assert_array_equal(together[0], vectors[:, :7].max(axis=0))


@pytest.mark.parametrize(
    ("f1", "stretch", "kept"), [(0.896, 1.04, True), (0.894, 1.0, False), (0.9, 1.2, False)]
)
def test_int8_is_kept_only_if_f1_holds_and_the_scores_hardly_move(
    f1, stretch, kept, train_transformer, monkeypatch
):
    # Stretched scores change no answer, as damage to a few clear cases would not.
    exact = np.array([[1, -1, 2, 0, -2, 3, -3], [-1, 1, -2, 0, 2, -3, 3]]) / 100
    figures, found = iter([np.array([0.6, f1]), np.array([0.5, 0.9])]), iter([exact, stretch * exact])
    monkeypatch.setattr(int8, "_f1", lambda *arguments: next(figures))
    monkeypatch.setattr(int8, "_scores", lambda *arguments: next(found))
    model = train_transformer("windows", {"epochs": 1}, 12)
    assert model.manifest.settings["int8"] is kept
    [graph] = [
        name for name in model.manifest.files if name.startswith("encode.") and name.endswith((".onnx", "32"))
    ]
    assert (b"MatMulInteger" in (model.predictor.folder / graph).read_bytes()) is kept


def test_frozen_layers_in_int8_give_one_model_whether_or_not_their_output_is_kept(
    train_transformer, monkeypatch, capsys
):
    monkeypatch.setattr(learner, "FEWEST_TOKENS_FOR_INT8", 0)
    weights = []
    for room in (1 << 30, 0):
        monkeypatch.setattr(learner, "_MOST_CACHED_BYTES", room)
        model = train_transformer("windows", {"epochs": 2, "int8": True}, 10, progress=True)
        assert "so they will run in int8" in capsys.readouterr().err
        weights.append(load_file(model.predictor.folder / "encode.safetensors"))
    torch.testing.assert_close(*weights)


def test_frozen_layers_stay_in_torch_where_int8_would_change_them(train_transformer, monkeypatch, capsys):
    monkeypatch.setattr(learner, "FEWEST_TOKENS_FOR_INT8", 0)
    monkeypatch.setattr(frozen, "MOST_STATE_DRIFT", 0)
    models = [
        train_transformer("windows", {"epochs": 1, "int8": way}, 10, progress=True) for way in (True, False)
    ]
    assert capsys.readouterr().err.count("so they will run in torch") == 1
    torch.testing.assert_close(*(load_file(one.predictor.folder / "encode.safetensors") for one in models))


def test_a_failed_export_loses_no_training(train_transformer, toy, request, capsys):
    settings = BRIEF | {"level3": SMALL | {"bilstm": True, "vectors": "concatenated"}}
    exported = train_transformer("hierarchical", settings, 12)
    assert {"encode.onnx", "combine.onnx"} <= set(exported.manifest.files)
    request.getfixturevalue("no_export")
    in_torch = train_transformer("hierarchical", settings, 12, progress=True)
    assert "did not export" in capsys.readouterr().err
    assert not list(in_torch.predictor.folder.glob("*.onnx"))
    texts = [toy.text("won"), toy.text("lost", sentences=200)]
    np.testing.assert_allclose(scores(in_torch, texts), scores(exported, texts), atol=1e-3)


def test_a_full_memory_changes_no_result(train_transformer, monkeypatch, no_export):
    settings, weights = BRIEF | {"trained_layers": "all", "window": 256}, []
    monkeypatch.setattr(learner, "pass_tokens", lambda device: 256)
    for memory in (1 << 40, 1 << 22):
        monkeypatch.setattr(learner, "working_memory", lambda device, memory=memory: memory)
        weights.append(
            load_file(train_transformer("windows", settings, 10).predictor.folder / "encode.safetensors")
        )
    torch.testing.assert_close(*weights)


@pytest.mark.parametrize("learn_from", ["documents", "windows"])
def test_a_batch_in_parts_has_the_gradient_of_the_whole(
    learn_from, train_transformer, monkeypatch, no_export
):
    gradients = []

    def compare(own, schedule, job):
        network = own.network.eval()
        for tokens in (256, 1 << 20):
            monkeypatch.setattr(learner, "pass_tokens", lambda device, tokens=tokens: tokens)
            network.zero_grad()
            own.backward([4, 0, 3, 1], None)
            gradients.append([one.grad for one in network.parameters() if one.grad is not None])
        return 1

    monkeypatch.setattr("decidendi.training.transformer.fine_tuning.run_epochs", compare)
    settings = {
        "trained_layers": "all",
        "window": 256,
        "learn_from": learn_from,
        "pooling": "mean",
        "peaks": 0,
    }
    train_transformer("windows", BRIEF | settings, 10)
    assert sum(bool(one.any()) for one in gradients[0]) > 20
    torch.testing.assert_close(*gradients)


def test_a_sweep_over_level_3_runs_levels_1_and_2_once(
    train_transformer, tiny_encoder, tmp_path, monkeypatch
):
    from decidendi.runtime.window_reader import WindowReader

    tuned, read, fine_tune, compute = [], [], hierarchical.fine_tune, WindowReader._read
    monkeypatch.setattr(hierarchical, "fine_tune", lambda *a, **k: (tuned.append(1), fine_tune(*a, **k))[1])
    monkeypatch.setattr(WindowReader, "_read", lambda self, some: (read.extend(some), compute(self, some))[1])
    rows = [*train_transformer.rows[:14], *train_transformer.rows[-4:]]
    config = {"recipe": "hierarchical", "settings": BRIEF | {"level3": SMALL}}
    options = {"encoder": tiny_encoder, "cache": tmp_path / "cache", "progress": False, "device": "cpu"}
    sweep = {"sweep": {"settings.level3.vectors": ["added", "concatenated"]}}
    assert len(decidendi.sweep(rows, config | sweep, tmp_path / "runs", **options)) == 2
    assert (len(tuned), len(read)) == (1, 18)
    kept = b"".join(path.read_bytes() for path in (tmp_path / "cache").rglob("*") if path.is_file())
    assert b"the old mill" not in kept

    rows[0] = rows[0] | {"text": rows[0]["text"] + " The clerk left."}
    decidendi.train(rows, config=config, **options)
    assert len(tuned) == 2


def test_cases_that_level_3_learns_from_neither_calibrate_nor_can_be_evaluated(
    train_transformer, tiny_encoder, no_export
):
    rows = [
        row | {"split": "dev" if place < 20 else "train"}
        for place, row in enumerate(train_transformer.rows[:30])
    ]
    config = {
        "recipe": "hierarchical",
        "settings": {"fine_tune": False, "level3": SMALL | {"swap_splits": True}},
    }
    model = decidendi.train(rows, config=config, encoder=tiny_encoder, progress=False)
    assert model.manifest.validation["label"]["cases"] == 4
    prepared = [model.predictor.prepare(decidendi.Document(row["text"])) for row in rows[:20]]
    assert sum(map(model.predictor.was_trained_on, prepared)) == 16
    assert "Level 3 learnt from 16 other cases" in (model.predictor.folder / "README.md").read_text()
    assert model.explain(rows[0]["text"], method="two-level").passages
    with pytest.raises(decidendi.DecidendiError, match="no refit"):
        decidendi.train(
            rows, config=config | {"validation": {"refit": True}}, encoder=tiny_encoder, progress=False
        )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"window": 64, "overlap": 64}, "overlap of 64 tokens must be less than the window's 64"),
        ({"overlap": 510}, "overlap of 510 tokens must be less than the 510"),
        ({"learn_from": "windows"}, "attention is learnt from documents"),
        ({"level3": {"heads": 7}}, "7 does not divide"),
    ],
)
def test_bad_settings_are_refused_in_one_line_before_training(
    settings, cause, train_transformer, monkeypatch
):
    monkeypatch.setattr("decidendi.training.transformer.fine_tuning.run_epochs", None)
    with pytest.raises(decidendi.DecidendiError, match=cause) as refusal:
        train_transformer("hierarchical", settings, 12)
    assert "\n" not in str(refusal.value)


def test_an_ensemble_of_every_kind_explains_in_a_new_process_without_torch(train_transformer, toy):
    members = [
        {"recipe": "hierarchical", "settings": BRIEF | {"level3": SMALL}},
        {"recipe": "scan", "settings": {"channels": 4, "heads": 1, "epochs": 1, "refit_network": False}},
        "svm",
    ]
    model = train_transformer("ensemble", {"members": members}, 40, config={"validation": {"refit": True}})
    text, folder = toy.text("won", seed=900), model.predictor.folder
    printed = subprocess.check_output([sys.executable, "-c", EXPLAIN, folder, text], text=True)
    assert json.loads(printed) == model.explain(text).to_record()
    assert json.loads(printed)["passages"][0]["text"] == toy.cues["won"]
    assert "All but the network of `scan` was then trained again" in (folder / "README.md").read_text()
