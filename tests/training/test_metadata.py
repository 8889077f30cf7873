from dataclasses import replace

import numpy as np
import pytest

import decidendi
from decidendi import DecidendiError, Document, Withheld
from decidendi.evaluation.scoring import evaluate

ALONE = {"recipe": "svm", "metadata": ["branch"], "facts": False}


@pytest.fixture(scope="module")
def rows(toy):
    """`label` stands in the text, and `heard` only in the column `Branch`."""
    return [
        row | {"Branch": ["single judge", "chamber"][n // 2 % 2], "heard": n // 2 % 2, "lawyer": "yes"}
        for n, row in enumerate(toy.rows(120))
    ]


@pytest.fixture(scope="module", params=["text", "ensemble"])
def model(request, rows, tiny_encoder, tmp_path_factory):
    scan = {"recipe": "scan", "settings": {"channels": 4, "heads": 1, "epochs": 1}}
    members = {
        "members": [scan, "tree", ALONE | {"metadata": ["branch", "lawyer"]}],
        "encoder": str(tiny_encoder),
    }
    config = {
        "text": {"recipe": "svm", "metadata": ["BRANCH", "lawyer"]},
        "ensemble": {"recipe": "ensemble", "settings": members, "validation": {"refit": True}},
    }[request.param]
    folder = tmp_path_factory.mktemp("metadata") / "model"
    decidendi.train(
        rows, labels=["label", "heard", "region", "topics"], config=config, out=folder, progress=False
    )
    return decidendi.load(folder)


def test_both_the_facts_and_the_metadata_are_learnt(model, rows):
    for scored in evaluate(model.predictor, rows).targets.values():
        assert scored.summary()["macro_f1"] > 0.95


def test_metadata_is_not_read_unless_asked_for(rows):
    model = decidendi.train(rows, recipe="svm", labels="heard", progress=False)
    first, second = model.predict(
        Document(rows[0]["text"], "", {"branch": b}) for b in ("chamber", "single judge")
    )
    assert first.targets == second.targets
    assert "Metadata" not in (model.predictor.folder / "README.md").read_text()


def test_passages_are_the_documents_own_and_occlusion_is_exact(model, toy):
    document = Document(toy.text("won", seed=900), "", {"branch": "chamber", "lawyer": "yes"})
    passages = model.explain(document, budget=1).passages
    assert passages[0].text == toy.cues["won"]
    assert sorted(document.text[one.start : one.end] for one in passages) == sorted(
        document.text.splitlines()
    )
    scorer, prepared = model.predictor.scorer, model.predictor.prepare(document)
    whole, cut = scorer.encode([prepared, replace(prepared, sentences=prepared.sentences[1:])])
    np.testing.assert_allclose(scorer.occlude(whole)[0], scorer.combine(cut), atol=1e-3)


def test_a_case_without_the_column_is_withheld(model, toy):
    answer = model.predict(toy.text("won")).targets["label"]
    assert isinstance(answer, Withheld)
    assert "'branch'" in answer.reason
    assert model.predict(toy.text("won"), answer_all=True).targets["label"].predicted == "won"


def test_the_card_names_what_is_known_only_after_the_decision(model):
    card = (model.predictor.folder / "README.md").read_text()
    assert "**Known only after the decision: branch.**" in card
    assert "known before the decision: lawyer." in card


def test_a_model_of_metadata_alone_gives_no_sentence_any_weight(rows):
    model = decidendi.train(rows, labels="heard", config=ALONE, progress=False)
    explanation = model.explain(Document(rows[0]["text"], "", {"branch": "chamber"}))
    assert explanation.targets["heard"].predicted == "1"
    assert not any(passage.weight for passage in explanation.passages)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"metadata": ["bench"]}, "no 'bench' column .found .*'branch'"),
        ({"metadata": ["label"]}, "no 'label' column"),
        ({"recipe": "svm", "settings": {"chosen_features": {"x": 3}}}, "chosen_features.x: the corpus has"),
        ({"recipe": "ensemble", "settings": {"shares": {"x": [1, 1]}}}, "shares.x: the corpus has only"),
        ({"facts": False}, "metadata must name a column"),
        ({"recipe": "ensemble", "settings": {"members": ["svm"]}}, "at least 2"),
        ({"recipe": "ensemble", "settings": {"members": ["svm", "magic"]}}, "unknown recipe 'magic'"),
        (
            {"recipe": "ensemble", "settings": {"members": ["svm", "ensemble"]}},
            "cannot itself be an ensemble",
        ),
        (
            {"recipe": "ensemble", "settings": {"members": ["svm", ALONE | {"settings": {"k": 1}}]}},
            "svm: k: no such",
        ),
        (
            {"recipe": "ensemble", "settings": {"members": ["svm", ALONE | {"metadata": ["x"]}]}},
            "no 'x' column",
        ),
    ],
)
def test_a_bad_config_gets_one_line(rows, config, message):
    with pytest.raises(DecidendiError, match=message):
        decidendi.train(rows, config=config, progress=False)


def test_empty_cells_of_a_separate_test_file_count_as_no_labels(toy, toy_model, tmp_path):
    lines = ["text,label,region,topics"]
    for n, topic in enumerate(["land", "", "speech", ""]):
        lines.append(f'"{toy.text("won", "west", *filter(None, [topic]), seed=900 + n)}",won,west,{topic}')
    (tmp_path / "test.csv").write_text("\n".join(lines))
    scored = evaluate(toy_model.predictor, tmp_path / "test.csv").targets["topics"]
    assert scored.gold.sum(axis=1).tolist() == [1, 0, 1, 0]


def test_a_model_of_the_first_sentences_reads_no_others(toy):
    rows = [row | {"text": f"{toy.cues[row['label']]}\n{row['text']}"} for row in toy.rows(60)]
    model = decidendi.train(rows, recipe="svm", config={"first_sentences": 2}, progress=False)
    opening = f"{toy.cues['won']}\nShe left."
    explanation = model.explain("\n".join([opening, *[toy.cues["lost"]] * 5]), budget=1)
    assert explanation.targets == model.predict(opening).targets
    assert explanation.targets["label"].predicted == "won"
    assert {one.weight for one in explanation.passages if one.text == toy.cues["lost"]} == {0}
    assert explanation.passages[0].weight > 0
