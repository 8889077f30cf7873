import io
import re
from pathlib import Path

import pytest

from decidendi.render.terminal import write_table
from decidendi.render.wording import percent
from decidendi.runtime.prediction import Answer, Prediction, Withheld

JUDGMENT = (Path(__file__).parents[2] / "examples/judgment.txt").read_text(encoding="utf-8")


@pytest.fixture
def show(manifest):
    def show(*predictions):
        write_table(predictions, manifest, file := io.StringIO())
        return file.getvalue()

    return show


def test_a_label_has_its_name_bar_probability_and_base_rate(show, predict):
    shown = show(predict())
    assert re.search(r"● Article 3: torture and ill-treatment +▆{14}·{6} +71% +base rate +20%", shown)
    assert re.search(r"\n  Article 5: liberty and security .* 22%", shown)
    assert "property" not in shown
    assert shown.endswith("Only an estimate.\n")


def test_with_no_label_predicted_the_nearest_is_shown(show, predict):
    shown = show(predict(violated=Answer((), {"3": 0.01, "5": 0.04, "P1-1": 0.02})))
    assert re.search(r"None is predicted.*\n  Article 5", shown)
    assert "Article 3" not in shown


def test_a_withheld_target_has_its_reason_and_no_figure(show, predict):
    shown = show(predict(outcome=Withheld("too little to go on")))
    assert "Withheld (too little to go on)" in shown
    assert "84%" not in shown


def test_passages_are_quoted_for_and_against_with_the_cases_own_numbers(show, predict):
    shown = show(predict(weights=[0.5, -0.25]))
    assert re.search(r"count for “violation”\n +§ 7 +“The officers beat him.” +\+0.50", shown)
    assert re.search(r"count against “violation”\n +§ 8 +“A doctor saw no injuries.” +-0.25", shown)


def test_a_counted_paragraph_does_not_pass_for_the_cases_own_number(show, predict):
    shown = show(predict("He was beaten.\n\nHe complained.", weights=[0.5, 0.1]))
    assert "¶ 2" in shown
    assert "§" not in shown


def test_a_stated_ruling_comes_first_and_what_was_set_aside_is_named(show, predict):
    shown = show(predict(JUDGMENT))
    assert (
        shown.index("own ruling") < shown.index("Article 6: fair trial") < shown.index("If the Court gives")
    )
    assert re.search(r"Set aside:.*reasoning \(\d+ words\).*ruling", " ".join(shown.split()))


@pytest.mark.parametrize("cases", [1, 5])
def test_text_is_never_markup_or_a_command(show, predict, cases):
    odd = "[bold]x[/red] :smile: \x1b[2J\x9b\x07\u202e\udcff"
    shown = show(*[predict(id=odd)] * cases) + show(predict(f"Seen {odd}", weights=[1.0]))
    assert shown.count("[bold]x[/red] :smile:") == cases + 1
    assert shown.replace("\n", "").isprintable()


def test_many_cases_get_a_row_each_under_one_header_and_one_key(show, predict):
    shown = show(
        *(predict(id=f"c{n}") for n in range(60)), predict(id="brief", outcome=Withheld("too short"))
    )
    assert len(re.findall(r"^c\d+ +violation \(91%\) +3 \(71%\)", shown, re.MULTILINE)) == 60
    for once in ("Case ", "Article 3: torture", " 84%", "brief (too short)", "Only an estimate."):
        assert shown.count(once) == 1


def test_many_explanations_keep_their_passages(show, predict):
    assert show(*[predict(weights=[0.5])] * 5).count("The officers beat him.") == 5


@pytest.mark.parametrize(("name", "shown"), [("label", "● 1  "), ("main_article", "● Article 1: ")])
def test_a_users_label_1_is_no_article_unless_its_column_says_so(manifest, predict, name, shown):
    target = manifest.targets[0].model_copy(update={"name": name, "labels": ("0", "1")})
    prediction = Prediction(predict().prepared, {name: Answer("1", {"0": 0.2, "1": 0.8})})
    write_table([prediction], manifest.model_copy(update={"targets": (target,)}), file := io.StringIO())
    assert shown in file.getvalue()


def test_what_was_set_aside_is_counted_like_what_was_read(show, predict):
    shown = show(predict(f"THE FACTS\n1. He was held.\nTHE LAW\n{'法院' * 50}"))
    assert "reasoning (52 words)" in shown


def test_a_percentage_never_claims_certainty():
    assert [percent(value) for value in (0, 0.004, 0.5, 0.996, 1)] == ["<1%", "<1%", "50%", ">99%", ">99%"]
