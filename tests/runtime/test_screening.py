from pathlib import Path

import pytest

import decidendi
from decidendi.runtime.screening import NO_CASE, NO_PROSE, NOT_ENGLISH, screen

RECIPE = "Cream the butter with the sugar. Add the eggs and the flour, and bake the cake until it is golden. "


@pytest.mark.parametrize("times", [1, 2000])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("They took my children away and won't let me see them", None),
        ("THE POLICE BEAT MY BROTHER AND KEPT HIM FOR A WEEK", None),
        ("Mr Zbigniew Przybyszewski of Szczebrzeszyn was arrested.", None),
        (RECIPE * 3 + "The appellant asked the tribunal to tax it as bread, and the court agreed.", None),
        (RECIPE, NO_CASE),
        ("Hold the button until the screen lights up, and then plug in the cable.", NO_CASE),
        ("Le requérant a été condamné par le tribunal, et la cour a rejeté son appel.", NOT_ENGLISH),
        ("Суд отклонил жалобу заявителя на решение прокурора.", NOT_ENGLISH),
        ("qwrt zxvb plkj mnbv", NOT_ENGLISH),
        ("12 7.5 1990 44", NO_PROSE),
        ("appeal " * 9, NO_PROSE),
        ("if (court[i] == null) { return appeal_id; }", NO_PROSE),
    ],
)
def test_the_cause_does_not_depend_on_length(text, cause, times):
    assert screen([text] * times) == cause


def test_a_french_text_that_quotes_english_at_length_is_not_english():
    french = "Les requérants furent refoulés après leur arrivée, et leurs recours restèrent sans réponse."
    english = (
        "The police told them that they were to leave the port by the ship on which they had come to it."
    )
    assert screen([french, english] * 20) == NOT_ENGLISH
    assert screen([french, *[english] * 4, "The applicants lost their appeal in court."] * 20) is None


def test_terms_of_litigation_count_though_the_sample_misses_them():
    sentences = [RECIPE] * 600
    sentences[1:100:10] = ["The appellant asked the court and the tribunal, on appeal, for a writ."] * 10
    assert screen(sentences) is None


def test_a_press_release_is_withheld_with_the_cause():
    text = "Press release issued by the Registrar\nThe Court held that the applicant had been tortured."
    for answer in decidendi.load("ecthr").predict(text).targets.values():
        assert "Registry's summary" in answer.reason


def test_a_bundled_model_withholds_every_target_unless_told_to_answer():
    model = decidendi.load("ecthr")
    assert set(model.predict(RECIPE * 50).targets.values()) == {decidendi.Withheld(NO_CASE)}
    assert set(model.explain(RECIPE * 50).targets.values()) == {decidendi.Withheld(NO_CASE)}
    answers = model.predict(RECIPE * 50, answer_all=True).targets.values()
    assert {type(answer) for answer in answers} == {decidendi.Answer}


def test_the_examples_pass():
    for path in (Path(__file__).parents[2] / "examples").glob("*.txt"):
        assert screen(decidendi.extract(decidendi.read(path), "ecthr").prepared.sentences) is None


def test_a_user_s_own_model_is_not_screened(toy_model):
    assert isinstance(toy_model.predict(RECIPE).targets["label"], decidendi.Answer)
