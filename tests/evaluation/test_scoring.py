import json

import pytest

from decidendi.corpora.corpus import Case, Corpus
from decidendi.corpora.options import CorpusOptions
from decidendi.courts.preparation import prepare
from decidendi.errors import DecidendiError
from decidendi.evaluation.scoring import evaluate
from decidendi.runtime.manifest import Manifest, Target
from decidendi.runtime.prediction import Answer, Prediction, Withheld

OUTCOME = Target(name="outcome", kind="single", labels=("lost", "won"), base_rates=(0.5, 0.5), biases=(0, 0))
ARTICLES = Target(
    name="articles", kind="multi", labels=("6", "P1-1", "P1-3"), base_rates=(0.1,) * 3, biases=(0,) * 3
)


class Literal:
    """A predictor that answers the labels which a text names."""

    manifest = Manifest(
        name="literal",
        recipe="scan",
        court=None,
        targets=(OUTCOME, ARTICLES),
        corpus=CorpusOptions(labels=("outcome",)),
    )

    def prepare(self, document):
        return prepare(document, None)

    def was_trained_on(self, prepared):
        return "seen" in prepared.text

    def withheld(self, prepared):
        return {OUTCOME.name: Withheld("short")} if "short" in prepared.text else {}

    def predict(self, prepared, answer_all):
        assert answer_all
        return [Prediction(one, self._answers(one.text.split())) for one in prepared]

    def _answers(self, words):
        won = 0.8 if "won" in words else 0.3
        named = tuple(label for label in ARTICLES.labels if label in words)
        return {
            "outcome": Answer("won" if won > 0.5 else "lost", {"lost": 1 - won, "won": won}),
            "articles": Answer(named, {label: 0.7 if label in named else 0.2 for label in ARTICLES.labels}),
        }


def case(text, split="test", year=None, metadata=None, published=None, **labels):
    return Case(text, lambda: text, labels, split, year, metadata or {}, published)


def score(*cases, split="test", merged=None):
    return evaluate(Literal(), Corpus("toy", cases, merged=merged or {}), split)


def test_figures_counts_and_baseline():
    report = score(
        case("won", outcome="won"),
        case("won", outcome="won"),
        case("lost short", outcome="won"),
        case("lost", outcome="lost"),
        case("won", "dev", outcome="lost"),
    )
    record = json.loads(json.dumps(report.to_record(), allow_nan=False))["targets"]["outcome"]
    assert (record["cases"], record["withheld"]) == (4, 1)
    assert record["confusion"] == {"lost": {"lost": 1, "won": 0}, "won": {"lost": 1, "won": 2}}
    assert record["figures"]["macro_f1"] == pytest.approx((2 / 3 + 4 / 5) / 2)
    assert record["figures"]["auc"] == pytest.approx(5 / 6)
    assert record["figures"]["calibration_error"] == pytest.approx(0.2)
    assert [(one["low"], one["count"], one["frequency"]) for one in record["bins"]] == [
        (0.2, 2, 0.5),
        (0.7, 2, 1),
    ]
    assert (record["majority"]["accuracy"], record["majority"]["auc"]) == (0.75, 0.5)


def test_cases_that_were_trained_on_or_have_no_label_are_left_out_and_counted():
    report = score(case("seen won", outcome="won"), case("lost", outcome="won"), case("won"))
    assert ([one.id for one in report.cases], report.trained_on, report.unlabelled) == (["lost"], 1, 1)
    assert report.targets["outcome"].summary()["accuracy"] == 0


def test_each_target_is_scored_on_the_cases_that_have_it():
    report = score(case("won", outcome="won"), case("6", articles=("6",)), case("won", articles=()))
    assert report.targets["outcome"].places.tolist() == [0]
    assert report.targets["articles"].places.tolist() == [1, 2]


def test_published_labels_are_the_gold():
    report = score(case("won", outcome="won", published={"outcome": "lost"}))
    assert report.targets["outcome"].summary()["accuracy"] == 0


def test_a_merged_label_is_predicted_if_any_part_is_and_an_unknown_one_is_missed():
    cases = case("P1-3", articles=("P1",)), case("6", articles=("6", "34"))
    scored = score(*cases, merged={"P1-1": "P1", "P1-3": "P1"}).targets["articles"]
    assert (scored.labels, scored.unknown) == (("6", "P1", "34"), ("34",))
    assert scored.predicted.tolist() == [[False, True, False], [True, False, False]]
    assert scored.probabilities.tolist() == [[0.2, 0.7, 0], [0.7, 0.2, 0]]
    assert scored.summary()["micro_recall"] == pytest.approx(2 / 3)


def test_letter_case_of_a_target_or_label_does_not_matter():
    assert score(case("won", Outcome="WON")).targets["outcome"].summary()["accuracy"] == 1


def test_a_lone_column_of_another_name_is_the_target_whose_labels_it_holds():
    assert score(case("won", label="Won")).targets["outcome"].summary()["accuracy"] == 1
    assert list(score(case("6", label=("6",))).targets) == ["articles"]


def test_figures_by_year_and_by_column():
    report = score(
        case("6", year=2014, articles=()),
        case("won", year=2014, metadata={"branch": "chamber"}, outcome="won"),
        case("won", year=2015, outcome="lost"),
    )

    def accuracies(column):
        return {value: group.summary()["accuracy"] for value, group in report.by(column)["outcome"].items()}

    assert accuracies("year") == {"2014": 1, "2015": 0}
    assert accuracies("Branch") == {"": 0, "chamber": 1}
    with pytest.raises(DecidendiError, match=r"no column 'judge'.*branch, year"):
        report.by("judge")


def test_a_table_with_no_split_column_is_all_scored_with_the_models_own_options(tmp_path):
    path = tmp_path / "cases.csv"
    path.write_text("text,outcome\nShe won it,won\nHe did not,lost\n")
    report = evaluate(Literal(), path)
    assert (report.split, len(report.cases)) == ("all", 2)


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        (
            [case("a", "train", outcome="won"), case("b", "dev", outcome="won")],
            "no 'test' split.*dev, train or all",
        ),
        ([case("seen", outcome="won")], "trained on all 1 "),
        ([case("won", label="upheld")], "answers outcome, articles.*labelled for label"),
        ([case("won", outcome="1"), case("lost", outcome="0")], "is lost or won, and no case has any"),
    ],
)
def test_nothing_to_score_says_why(cases, message):
    with pytest.raises(DecidendiError, match=message):
        score(*cases)
