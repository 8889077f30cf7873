import csv
import io
import json

import pytest

from decidendi.render.records import write_csv, write_jsonl
from decidendi.runtime.prediction import Withheld


@pytest.fixture
def rows(manifest):
    def rows(*predictions):
        write_csv(predictions, manifest, file := io.StringIO())
        return list(csv.DictReader(io.StringIO(file.getvalue()), strict=True))

    return rows


def test_csv_has_the_same_columns_whether_or_not_a_target_is_withheld(rows, predict):
    first, second = rows(predict(outcome=Withheld("too short")), predict())
    columns = ("outcome", "outcome_withheld", "outcome:violation", "violated", "violated:P1-1")
    assert [first[name] for name in columns] == ["", "too short", "", "3", "0.01"]
    assert [second[name] for name in columns] == ["violation", "", "0.91", "3", "0.01"]


def test_csv_has_a_row_for_each_passage_and_one_for_a_case_with_none(rows, predict):
    found = rows(predict(id="a", weights=[]), predict(id="b", weights=[0.5, -0.25]))
    assert [(row["id"], row["paragraph"], row["weight"], row["outcome"]) for row in found] == [
        ("a", "", "", "violation"),
        ("b", "7", "0.5", "violation"),
        ("b", "8", "-0.25", "violation"),
    ]


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t=", " ="])
def test_a_cell_that_starts_like_a_formula_stays_text(rows, predict, start):
    [row] = rows(predict("=SUM(A1) was written", id=f"{start}A1", weights=[1.0]))
    assert (row["id"], row["text"]) == (f"'{start}A1", "'=SUM(A1) was written")


def test_jsonl_is_exact_and_holds_no_control_character(manifest, predict):
    text = "Mr Çelik \x9b\x1b[2J was held"
    write_jsonl([predict(text, weights=[1.0])], manifest, file := io.StringIO())
    assert file.getvalue().removesuffix("\n").isprintable()
    assert json.loads(file.getvalue())["passages"][0]["text"] == text
