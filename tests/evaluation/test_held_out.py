import numpy as np
import pytest

import decidendi
from decidendi.evaluation.held_out import count_bins
from decidendi.render.figures import meaning
from decidendi.render.view import LabelView
from decidendi.training.card_update import update_card


@pytest.mark.parametrize(
    ("source", "probability", "expected"),
    [
        ("test", 0.8, "Of 40 test cases scored 80–90%, 31 (78%) turned out so."),
        (
            "validation",
            0.89,
            "Of 40 validation cases scored 80–90%, 31 (78%) turned out so. "
            "The model was tuned on them, so new cases may fare worse.",
        ),
        ("test", 1.0, "Too few test cases were scored 90–100% to check this figure."),
        ("test", 0.35, "Too few test cases were scored 30–40% to check this figure."),
    ],
)
def test_a_figure_is_worded_by_its_source_and_few_cases_give_no_share(
    toy_model, source, probability, expected
):
    probabilities = np.array([[0.85]] * 40 + [[1.0]] * 29)
    record = count_bins(source, ["won"], probabilities, np.arange(69)[:, None] < 31)
    target = toy_model.manifest.target("label").model_copy(update={"held_out": record})
    assert meaning(target, LabelView("won", "won", probability, 0.5, True)) == expected


def test_training_records_the_validation_cases_and_the_test_split_replaces_them(
    toy_model, toy_corpus, toy, tmp_path
):
    trained = toy_model.manifest.target("label").held_out
    assert trained.source == "validation"
    assert sum(trained.bins["won"][0]) == sum(trained.bins["won"][1]) + sum(trained.bins["lost"][1]) > 0

    toy_model.save(tmp_path / "copy")
    update_card(decidendi.load(tmp_path / "copy").predictor, toy_corpus)
    model = decidendi.load(tmp_path / "copy")
    cases, held = [0] * 10, [0] * 10
    for row in toy.rows():
        if row["split"] == "test":
            place = min(9, int(10 * model.predict(row["text"]).targets["topics"].probabilities["land"]))
            cases[place] += 1
            held[place] += "land" in row["topics"]
    record = model.manifest.target("topics").held_out
    assert (record.source, record.bins["land"]) == ("test", (tuple(cases), tuple(held)))
