import io
import pickle
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

import decidendi
from decidendi.cli import main
from decidendi.courts.preparation import prepare
from decidendi.documents.document import Document
from decidendi.explain.revision import Revision
from decidendi.render.case_html import write_html
from decidendi.render.sheet import Sheet

EXAMPLES = Path(__file__).parents[2] / "examples"
PARTS = ["1. ", "2. ", "\r\n\r\n", "\n", "He was held. ", "😀 ", "see paragraph 2 above. ", "THE LAW\n", "So"]
TEXTS = st.lists(st.sampled_from(PARTS), max_size=14).map("".join)


def report(predictions, manifest):
    write_html(predictions, manifest, file := io.StringIO())
    return BeautifulSoup(file.getvalue(), "html.parser")


def squeezed(parts):
    return "".join("".join(parts).split())


@given(TEXTS, st.lists(st.tuples(st.integers(0, 80), st.integers(0, 20), TEXTS | st.just("")), max_size=3))
def test_the_sheet_shows_every_word_of_the_text_and_of_what_was_struck(original, edits):
    revision = Revision(Document(original))
    for start, length, words in edits:
        size = len(revision.text)
        revision = revision.edit(min(start, size), min(start + length, size), words)
    prepared = prepare(revision.document, "ecthr")
    now, before, sentences = [], [], {span: [] for span in prepared.spans}
    for block in Sheet(prepared, (), revision.changes).blocks():
        for text in (now, before):
            text.append("" if block.counted else block.number)
        for piece in block.pieces:
            now += (kept := [run.text for run in piece.runs if not run.struck])
            before += [run.text for run in piece.runs if run.struck or run.change is None]
            sentences.get(piece.sentence, []).extend(kept)
    assert squeezed(now) == squeezed(revision.text)
    assert squeezed(before) == squeezed(original)
    for (start, end), shown in sentences.items():
        assert squeezed(shown) == squeezed(revision.text[start:end])


def test_passages_are_marked_by_side_and_strength_in_signs_too(predict, manifest):
    page = report([predict(weights=[0.9, -0.5, 0.1])], manifest)
    assert [(mark["data-sign"], mark["title"], mark.text) for mark in page.select(".sheet mark")] == [
        ("+++", "Strong, for", "The officers beat him."),
        ("−−", "Moderate, against", "A doctor saw no injuries."),
        ("+", "Slight, for", "He complained."),
    ]
    assert [number.text.strip() for number in page.select(".number")] == ["7.", "8.", "9."]


def test_a_case_without_numbers_is_counted_as_its_passages_are_cited(predict, manifest):
    page = report([predict("He was held.\n\nShe was fined.", weights=[0.1, 0.9])], manifest)
    assert [number.text.strip() for number in page.select(".number")] == ["¶ 1", "¶ 2"]


def test_the_command_writes_one_file_that_loads_nothing(tmp_path):
    out = tmp_path / "report.html"
    with pytest.raises(SystemExit) as finished:
        main(
            [
                "explain",
                str(EXAMPLES / "judgment.txt"),
                str(EXAMPLES / "short-account.txt"),
                "--out",
                str(out),
            ]
        )
    assert not finished.value.code
    page = BeautifulSoup(out.read_bytes(), "html.parser")
    assert [heading.text for heading in page.select("h1")] == ["judgment.txt", "short-account.txt"]
    assert "Set aside: ruling" in page.text
    assert "Withheld" in page.text
    assert not page.select("[src], [href], script, button")
    assert "url(" not in page.style.text


def test_a_prediction_and_an_explanation_draw_themselves_in_a_notebook():
    model, text = decidendi.load("ecthr"), (EXAMPLES / "detention.txt").read_text("utf-8") + "<script>"
    prediction, explanation = model.predict(text), model.explain(text)
    assert "Article 3: torture" in prediction._repr_html_()
    cell = BeautifulSoup(pickle.loads(pickle.dumps(explanation))._repr_html_(), "html.parser")
    assert len(cell.select(".sheet mark")) == len(explanation.passages)
    assert not cell.select("script")
    rules = [line for line in cell.style.text.splitlines() if "{" in line and "@media" not in line]
    assert all(".decidendi" in rule for rule in rules)
    assert prediction == next(model.predict_each([Document(text)]))
