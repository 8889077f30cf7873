import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import f1_score

import decidendi
from decidendi.errors import DecidendiError
from decidendi.evaluation.scoring import evaluate

ARTICLES = ["2", "3", "5", "6", "8", "9", "10", "11", "14", "P1-1"]


def write(folder, rows, name="test.jsonl"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text("".join(json.dumps({"text": t, "labels": found}) + "\n" for t, found in rows))
    return folder


def test_jsonl(tmp_path):
    folder = write(tmp_path / "ecthr_a", [(["One.", "Two."], [9, 0]), (["Three."], [])], "validation.jsonl")
    for path in (folder, folder / "validation.jsonl"):
        cases = decidendi.load_corpus(path).split("dev")
        assert [case.labels for case in cases] == [{"violated": ("2", "P1-1")}, {"violated": ()}]
        assert cases[0].read_text() == "One.\nTwo."


@pytest.mark.parametrize(
    ("folder", "labels", "message"),
    [("ecthr_a", [10], "row 1: labels is not a list of numbers"), ("cases", [1], "ecthr_a or ecthr_b")],
)
def test_faults(tmp_path, folder, labels, message):
    with pytest.raises(DecidendiError, match=message):
        decidendi.load_corpus(write(tmp_path / folder, [(["One."], labels)]))


def test_scoring_is_lexglues(tmp_path):
    examples = Path(__file__).parents[2] / "examples"
    names = {"detention.txt": [1, 3], "defamation.txt": [6], "judgment.txt": [], "short-account.txt": [9]}
    texts = [(examples / name).read_text(encoding="utf-8") for name in names]
    folder = write(tmp_path / "ecthr_a", zip(([text] for text in texts), names.values(), strict=True))
    model = decidendi.load("ecthr")
    answers = [one.targets["violated"].probabilities for one in model.predict(texts, answer_all=True)]
    predicted = np.array([[answer[article] > 0.5 for article in ARTICLES] for answer in answers])
    gold = np.array([[index in found for index in range(10)] for found in names.values()])
    gold, predicted = (np.column_stack([rows, ~rows.any(1)]) for rows in (gold, predicted))
    figures = evaluate(model.predictor, folder).targets["violated"].summary()
    for average in ("micro", "macro"):
        expected = f1_score(gold, predicted, average=average, zero_division=0)
        assert figures[f"with_none_{average}_f1"] == pytest.approx(expected)
        assert expected > 0
