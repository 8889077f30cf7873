import pytest

from decidendi.documents.paragraphs import find_numbers, find_paragraphs, find_references


def numbers(text):
    return [(text[found.start : found.end], found.own) for found in find_numbers(text, find_paragraphs(text))]


@pytest.mark.parametrize(
    "form", ["{}. ", "{}.\xa0", "{}.", "{} . ", "{}) ", "({}) ", "[{}] ", "{}\n", "{}.\n"]
)
@pytest.mark.parametrize("separator", ["\n", "\r\n", "\n\n", " "])
def test_every_form_of_number(form, separator):
    text = separator.join(form.format(number) + "The court sat again." for number in (12, 13, 14))
    if form == "{}\n" and separator == " ":
        text = text.replace(". ", ".\n")
    assert numbers(text) == [(form.format(number).strip(), True) for number in (12, 13, 14)]


def test_a_year_at_the_start_of_a_wrapped_line_is_no_number():
    text = (
        "7. The applicant moved to the capital with her\n"
        "two children and found work there as a nurse in\n"
        "1998. The hospital dismissed her after she had\n"
        "joined a union.\n"
        "8. She sued."
    )
    assert numbers(text) == [("7.", True), ("8.", True)]
    assert len(find_paragraphs(text)) == 2


def test_a_chronology_keeps_its_years():
    assert numbers("She kept a diary.\n1998. We moved.\n2001. I was dismissed.\n2003. I sued.") == []


@pytest.mark.parametrize("end", ["under Article 6.", "in case no. 6.", "in cell 6.", "on 5. 6. 2004."])
def test_a_number_that_ends_a_sentence_is_kept(end):
    text = f"5. He was held {end} The guard left. 6. He was released."
    found = find_numbers(text, find_paragraphs(text))
    assert [number.start for number in found] == [0, text.rindex("6.")]


def test_the_sequence_finds_a_number_after_a_run_on_heading():
    assert [own for _, own in numbers("5. He left. B. The trial 6. It began. 7. It ended.")] == [True] * 3


def test_a_quoted_list_is_not_the_cases_own():
    items = "".join(f"{number}. A duty is owed.\n" for number in range(1, 6))
    found = numbers(f"20. The Act reads:\n{items}21. It was repealed.")
    assert [number for number, own in found if own] == ["20.", "21."]


def test_numbered_headings_do_not_make_a_numbered_case():
    assert numbers("1. The arrest\nHe was held.\n2. The trial\nHe was tried.") == [
        ("1.", False),
        ("2.", False),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(see paragraphs 12-14 above)", ["12-14"]),
        ("See paragraphs 3, 9 and\n11 below.", ["3, 9 and\n11"]),
        ("(para. 7)", ["7"]),
        ("(see § 7 above)", ["7"]),
        ("under Article 5 § 3", []),
        ("under Article 5, paragraph 3", []),
        ("under paragraph 3 of Article 5", []),
        ("in Ankara 12 people", []),
    ],
)
def test_cross_references(text, expected):
    assert [text[start:end] for start, end in find_references(text)] == expected
