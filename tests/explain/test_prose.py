import pytest
from hypothesis import given
from hypothesis import strategies as st

from decidendi.explain.prose import proper_sentences

PROSE = ["The applicant was arrested at his home on a Monday in May and taken to the police station."] * 4


@pytest.mark.parametrize(
    "piece",
    [
        "C. Conditions of detention",
        "C. Conditions of detention.",
        "THE CIRCUMSTANCES OF THE CASE",
        "The applicant’s arrest and alleged ill-treatment",
        "(b) Proceedings brought by the applicant",
        "R. K. Varma and Miss L. Sethi, for the appellants.",
        "Naveen lal, for the respon dent.",
        "P. Rao, Additional Solicitor General (T. Iyer, with him), for the Union of India.",
        "Civil Appeal No. 12 of 1971.",
        "[1962] 1 S.C.R. 574.",
        "March 15.",
        "“1.",
        "and payment of the rent.",
        "(b) commit an offence while on bail, or",
        "The decision stated:",
    ],
)
def test_what_is_no_sentence(piece):
    assert proper_sentences([*PROSE, piece]).tolist() == [True] * 4 + [False]


@pytest.mark.parametrize(
    "sentence",
    [
        "He appealed.",
        "B. Novak appealed.",
        "Police shot Ivan.",
        "“Nobody came,” she said.",
        "They kept me in a cell without a window",
        "Mr Rao appeared for the appellant.",
        "On 3 May 2004 the Radom Regional Court upheld it.",
        "The Regional Court dismissed the appeal in the following terms:",
        "原告提起上诉。",
    ],
)
def test_what_is_a_sentence(sentence):
    assert proper_sentences([*PROSE, sentence]).all()


def test_a_text_without_capitals_or_stops_keeps_its_sentences():
    lines = ["guards beat him with truncheons", "nobody called a doctor", "Annex A"]
    assert proper_sentences(lines).tolist() == [True, True, False]


@given(st.lists(st.text("aB1 .(“:", min_size=1, max_size=12), min_size=1, max_size=5))
def test_something_can_always_be_cited(pieces):
    assert proper_sentences(pieces).any()
