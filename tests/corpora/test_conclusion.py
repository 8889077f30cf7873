import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decidendi.corpora.conclusion import cited_articles, parse_conclusion


@pytest.mark.parametrize(
    ("text", "violated", "not_violated", "read_with"),
    [
        ("Violation of Article 6 - Fair trial (Article 6-1 - Access;Article 13 - Remedy)", "6", "", ""),
        ("Violation of Article 1 of Protocol No. 1 - Property", "P1-1", "", ""),
        ("Violation of Article 2 of Protocol No. 4;No violation of P1-1-1", "P4-2", "P1-1", ""),
        ("Violations of Art. 3;No violation of Art. 3 as regards 5 applicants", "3", "3", ""),
        ("Violation of Art. 14+8;Violation of Art. 6-1+6-3-c", "14 6", "", "8"),
        ("Violation of Art. 6-1 and 3;No violation of Art. 5-1-c, 3 and 4", "6", "5", ""),
        ("Violation of Art. 6-1 and 3-c", "6", "", ""),
        ("Violation of Art. 6-1 and 8;No violation of Art. 5-4 and 3", "6 8", "5 3", ""),
        ("Violation of Art. 6-1 and Art. 3;No violation of Art. 6-1 and 13", "6 3", "6 13", ""),
        ("Violation of Art. 6-1 and 2 of Protocol No. 1", "6 P1-2", "", ""),
        ("Violation of Art. 11 read in the light of Art. 9", "11", "", "9"),
        ("No violation of Art. 9 and 10 and of P1-2", "", "9 10 P1-2", ""),
        ("No violation of Art. 8 or 14+8", "", "8 14", "8"),
        ("Violation de l'art. 13;Non-violation de l'art. 6-1", "13", "6", ""),
        ("Procedural violation of Art.2;No substantive violation of Art. 2", "2", "2", ""),
        ("Violation od Art 5-3;Violationof Art. 8;No-violation of Art. 6", "5 8", "6", ""),
        ("Violation of the procedural aspect of Art. 2", "2", "", ""),
        ("Violation of Article 3 - Torture (Expulsion;Violation of Article 13", "3 13", "", ""),
        ("Damage - finding of violation of Art. 5 sufficient;Not necessary to examine Art. 13", "", "", ""),
        ("No longer a victim of a violation of Art. 3", "", "", ""),
        ("", "", "", ""),
    ],
)
def test_findings(text, violated, not_violated, read_with):
    parsed = parse_conclusion(text)
    assert parsed.violated == set(violated.split())
    assert parsed.not_violated == set(not_violated.split())
    assert parsed.read_with == set(read_with.split())


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Inadmissible", "inadmissible"),
        ("Irrecevable", "inadmissible"),
        ("Struck out of the list", "struck out"),
        ("Partly inadmissible;Partly admissible", "admissible"),
        ("Partly struck out of the list;Partly inadmissible", "inadmissible"),
        ("Remainder inadmissible;Violation of Art. 6", None),
        ("Restored to the list", None),
    ],
)
def test_kinds_of_decision(text, kind):
    assert parse_conclusion(text).decision == kind


def test_cited_articles():
    assert cited_articles(["6;6-3-c;14+P1-1-1", "P12-1", "P4", ""]) == {"6", "14", "P1-1", "P12-1"}


articles = st.integers(2, 18).map(str) | st.sampled_from(["P1-1", "P4-2", "P12-1"])


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.booleans(), articles, st.sampled_from(["", "-1", "-3-c", " - A (Art. 41;B)"]))))
def test_any_list_of_findings_is_read_back(findings):
    text = ";".join(f"{'V' if found else 'No v'}iolation of Art. {a}{rest}" for found, a, rest in findings)
    parsed = parse_conclusion(text)
    assert parsed.violated == {article for found, article, _ in findings if found}
    assert parsed.not_violated == {article for found, article, _ in findings if not found}
