import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decidendi.documents.paragraphs import find_paragraphs
from decidendi.documents.sentences import LONGEST, split_sentences


def split(text):
    return [text[start:end] for start, end in split_sentences(text, find_paragraphs(text))]


@pytest.mark.parametrize(
    "first",
    [
        "The applicant was represented by Mr J. K. Ardel, a lawyer.",
        "He lodged application no. 123/45 in May.",
        "She relied on Art. 6 of the Convention.",
        "The court cited Ardel v. Veldoria and dismissed the claim.",
        "The judge asked: “Is that all?”",
    ],
)
def test_legal_abbreviations_end_no_sentence(first):
    assert split(f"{first} The hearing was adjourned.") == [first, "The hearing was adjourned."]


@pytest.mark.parametrize(
    "broken",
    [
        "They were tried u/s.\n302 of the Code.",
        "A cheque for Rs.\r\n220 was dishonoured.",
        "The flat was let to Smt.\nKamla Rao.",
        "In Varma & Ors.\nv. State of Kerala the Court agreed.",
        "The driver (P.W.\n5) saw nothing.",
        "He was held as.\nan undertrial prisoner.",
    ],
)
def test_a_false_break_is_mended(broken):
    assert split(f"It rained.\n{broken}\nHe appealed.") == ["It rained.", broken, "He appealed."]


@pytest.mark.parametrize(
    "lines",
    [
        ["He was tried under the I.P.C.", "The trial took a year."],
        ["It ended in 1998.", "12 witnesses were heard."],
        ["The rule has two limbs.", "a) The first is notice.", "It was given."],
        ["the appeal was heard.", "it was dismissed.", "no costs were given."],
    ],
)
def test_a_true_break_is_kept(lines):
    assert split("\n".join(lines)) == lines


def test_a_heading_is_its_own_piece():
    assert split("The arrest\nHe was arrested at home.") == ["The arrest", "He was arrested at home."]


def test_a_long_quotation_is_split():
    assert len(split("The court held: “" + "The witness was not heard. " * 59 + "That is all.”")) == 60


def test_a_run_without_a_full_stop_is_cut_between_words():
    pieces = split("word " * 5000)
    assert max(map(len, pieces)) <= LONGEST
    assert " ".join(pieces).split() == ["word"] * 5000


def test_an_ellipsis_before_many_bracketed_numbers_loses_nothing():
    text = "It held ... " + " ".join(f"[{number}]" for number in range(200))
    assert " ".join(split(text)) == text


def test_chinese_full_stops_end_sentences():
    assert split("原告提起上诉。法院驳回！是否再审？") == ["原告提起上诉。", "法院驳回！", "是否再审？"]


def test_an_ellipsis_on_its_own_line_is_no_sentence():
    assert split("It held:\n...\nThe claim fails.") == ["It held:\n...", "The claim fails."]


@settings(derandomize=True, deadline=None)
@given(st.text("Ab1. \n\r\xa0”?。(", max_size=80))
def test_spans_are_trimmed_in_order_and_hold_every_word(text):
    spans = split_sentences(text, find_paragraphs(text))
    offsets = [offset for span in spans for offset in span]
    assert offsets == sorted(offsets)
    assert all(text[start:end] == text[start:end].strip() != "" for start, end in spans)
    assert [c for start, end in spans for c in text[start:end] if c.isalnum()] == [
        c for c in text if c.isalnum()
    ]
