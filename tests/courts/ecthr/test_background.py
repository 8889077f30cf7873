import pytest

from decidendi.courts.ecthr.background import without_law

FACTS = [
    "The applicant was born in 1970.",
    "He was charged under Article 12.",
    "The applicant lost his appeal.",
]
LAW = ["Section 4 of the Harbour Act provides:", "“(a) piers;”", "An applicant for a berth shall pay a fee."]


def test_the_closing_recital_of_law_goes():
    assert without_law([*FACTS, "He was released.", *LAW]) == [*FACTS, "He was released."]


@pytest.mark.parametrize("paragraphs", [FACTS, [*LAW[:2], *FACTS], LAW[:1], []])
def test_facts_stay_whole_and_a_text_is_never_emptied(paragraphs):
    assert without_law(paragraphs) == paragraphs
