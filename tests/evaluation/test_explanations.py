import json
import math
import zipfile

import pytest

from decidendi import DecidendiError, load_corpus
from decidendi.corpora.rationales import EXPERTS_FILE, Cited, Experts, read_gold
from decidendi.evaluation.explanations import evaluate_explanations


@pytest.fixture(scope="module")
def corpus(toy_corpus):
    return load_corpus(toy_corpus)


def cue_line(toy, case):
    return case.read_text().split("\n").index(toy.cues[case.labels["label"]])


def test_cited_paragraphs_and_their_baselines(toy, toy_model, corpus):
    cases = corpus.split("test")[:8]
    cited = {case.id: frozenset({cue_line(toy, case)}) for case in (*cases, corpus.cases[0])}
    gold = Cited(cited | {"elsewhere": frozenset({0})})
    report = evaluate_explanations({"toy": toy_model.predictor}, corpus, gold, split="all")
    lines = [case.read_text().count("\n") + 1 for case in cases]
    assert (report.cases, report.left_out) == (
        8,
        {"the corpus lacks them": 1, "a model was trained on them": 1},
    )
    assert {name: row["r_precision"] for name, row in report.agreement.items()} == pytest.approx(
        {
            "toy": 1,
            "random": sum(1 / count for count in lines) / 8,
            "opening": sum(cue_line(toy, case) == 0 for case in cases) / 8,
            "tail": sum(cue_line(toy, case) == n - 1 for case, n in zip(cases, lines, strict=True)) / 8,
        }
    )


def test_faithfulness_is_what_deleting_the_text_does(toy, toy_model, corpus):
    case = corpus.split("test")[0]
    label = case.labels["label"]
    text, cue = case.read_text(), toy.cues[label]
    gold = Experts({case.id: {"A": cue, "B": "Nothing alike"}})
    report = evaluate_explanations({"toy": toy_model.predictor}, corpus, gold, budget=0.01)
    whole, without, alone = (
        one.targets["label"].probabilities[label]
        for one in toy_model.predict([text, text.replace(cue, ""), cue])
    )
    found = report.faithfulness["toy"]["passages"]
    assert (found["comprehensiveness"], found["sufficiency"]) == pytest.approx(
        (whole - without, whole - alone), abs=1e-4
    )
    fall = math.log(whole / (1 - whole)) - math.log(without / (1 - without))
    assert report.deletion["toy"]["supporting"] == pytest.approx(fall, abs=0.05)
    assert [report.by_expert["toy"][expert]["rouge_2"] for expert in "AB"] == [1, 0]
    assert report.agreement["toy"]["rouge_2"] == 0.5


def test_baselines_are_as_long_as_the_passages(toy_model, corpus):
    gold = Experts({case.id: {"A": "The clerk left."} for case in corpus.split("test")[:5]})
    report = evaluate_explanations({"toy": toy_model.predictor}, corpus, gold, budget=0.5)
    shares = {name: row["words"] for name, row in report.faithfulness["toy"].items()}
    assert shares == pytest.approx(dict.fromkeys(["passages", "random", "opening", "tail"], 0.48), abs=0.03)


@pytest.mark.parametrize(
    ("cited", "options", "message"),
    [
        ({"elsewhere": {0}}, {}, "has none of the ids"),
        ({"case-0": {0}}, {}, "a model was trained on them: 1"),
        ({"case-150": {0}}, {"split": "dev"}, "give --split test or all"),
        ({"case-150": {99}}, {}, "has fewer lines"),
        ({"case-150": {0}}, {"budget": 2}, "at most 1"),
    ],
)
def test_what_cannot_be_scored_is_named(toy_model, corpus, cited, options, message):
    gold = Cited({id: frozenset(lines) for id, lines in cited.items()})
    with pytest.raises(DecidendiError, match=message):
        evaluate_explanations({"toy": toy_model.predictor}, corpus, gold, **options)


def test_experts_are_read_from_a_file_a_folder_or_a_zip(tmp_path):
    ranks = {"Rank10": "Last.", "Rank2": "First.", "Rank3": ""}
    text = json.dumps({"a.txt": {"User 1": {"exp": ranks}, "User 2": {"exp": {"Rank1": ""}}}})
    (tmp_path / EXPERTS_FILE).write_text(text, encoding="utf-8-sig")
    with zipfile.ZipFile(tmp_path / "gold.zip", "w") as archive:
        archive.writestr(f"inner/{EXPERTS_FILE}", text)
    for path in (tmp_path / EXPERTS_FILE, tmp_path, tmp_path / "gold.zip"):
        assert read_gold(path) == Experts({"a.txt": {"User 1": "First. Last. "}})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is neither"),
        ('{"a": "secret words"}', "is neither"),
        ('{"a": [-1]}', "is neither"),
        ("{}", "holds no"),
    ],
)
def test_a_bad_gold_file_is_named(tmp_path, text, message):
    (tmp_path / "gold.json").write_text(text)
    with pytest.raises(DecidendiError, match=f"gold.json: {message}") as caught:
        read_gold(tmp_path / "gold.json")
    assert "secret" not in str(caught.value)
