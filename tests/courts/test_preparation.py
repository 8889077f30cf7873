import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decidendi.courts.preparation import prepare
from decidendi.courts.registry import get_court
from decidendi.documents.document import Document
from decidendi.errors import DecidendiError

SENTENCES = [
    "The applicant was born in 1967.",
    "On 3 May 2008 the police took him to cell no. 13.",
    "He relied on Article 6.",
    "Mr J. Ardel examined him (see paragraph {} above).",
    "The court awarded him EUR 1,500.",
    "The judge said: “There is no case to answer.”",
]


def read(text, court="ecthr", **options):
    return prepare(Document(text), court, **options)


def test_spans_and_sentences():
    text = "\ufeff7. He was held (see paragraph 9 below). He fell\nill.\r\n8.\xa0He was released."
    prepared = read(text)
    assert [text[start:end] for start, end in prepared.spans] == [
        "He was held (see paragraph 9 below).",
        "He fell\nill.",
        "He was released.",
    ]
    assert prepared.sentences == ["He was held (see paragraph below).", "He fell ill.", "He was released."]
    assert [text[cut.start : cut.end] for cut in prepared.removed] == ["7.", "9", "8."]
    assert [prepared.paragraph_at(start) for start, _ in prepared.spans] == [7, 7, 8]
    assert (prepared.numbered, prepared.words) == (True, 12)


def test_unnumbered_paragraphs_are_counted():
    prepared = read("He was held. He fell ill.\n\nHe was released.")
    assert not prepared.numbered
    assert [prepared.paragraph_at(start) for start, _ in prepared.spans] == [1, 1, 2]


def test_numbers_can_be_kept():
    prepared = read("7. He was held.\n8. See paragraph 7 above.", keep_numbers=True)
    assert prepared.text.split() == ["7.", "He", "was", "held.", "8.", "See", "paragraph", "7", "above."]
    assert prepared.removed == ()


def test_without_a_court_only_numbers_go():
    assert (
        read("7. He was held.\nTHE LAW\n8. There was a violation.", None).sentences[-1]
        == "There was a violation."
    )


def test_entities_are_read_as_their_characters():
    assert read("7. &#xa0; He was ill&#x2011;treated.").sentences == ["He was ill‑treated."]


@pytest.mark.parametrize("text", ["", " \n", "12.", "..."])
def test_a_text_may_have_no_sentences(text):
    assert (read(text).sentences, read(text).words) == ([], 0)


def test_an_unknown_court_is_refused_with_the_known_ones():
    with pytest.raises(DecidendiError, match="ecthr"):
        get_court("mars")


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=4).map(" ".join), min_size=1, max_size=8
    ),
    st.integers(1, 9990) | st.integers(1990, 2010),
    st.integers(30, 100),
)
def test_numbering_and_layout_leave_the_words_the_same(paragraphs, first, width):
    lines = [f"{first + place}. {text.replace('{}', str(first))}" for place, text in enumerate(paragraphs)]
    expected = " ".join(paragraphs).replace("{}", "").split()
    for text in (
        "\n".join(lines),
        " ".join(lines),
        "\r\n".join(textwrap.fill(line, width) for line in lines),
        "\n".join(paragraphs).replace("{}", "4"),
    ):
        assert read(text).text.split() == expected


PIECES = [
    "THE FACTS",
    "THE LAW",
    "PROCEDURE",
    "COMPLAINTS",
    "FOR THESE REASONS, THE COURT",
    "decides as follows:",
]
PIECES += [
    "Court of Human Rights, sitting, delivers the following judgment:",
    "DISSENTING OPINION",
    "1.",
    "2.",
    "paragraph 3",
    "İt",
    "“",
    "”",
    "sat.",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(" \n")).map("".join), max_size=14).map(
        "".join
    )
)
def test_every_letter_is_read_or_set_aside_once(text):
    prepared = read(text)
    assert all(one.start < one.end <= other.start for one, other in pairwise(prepared.removed))
    hidden = {offset for cut in prepared.removed for offset in range(cut.start, cut.end)}
    kept = [character for offset, character in enumerate(text) if offset not in hidden]
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, prepared.text))
