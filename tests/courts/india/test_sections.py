import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decidendi import Document
from decidendi.courts.india.sections import find_sections
from decidendi.courts.preparation import prepare

JUDGMENT = (Path(__file__).parents[3] / "examples" / "appeal.txt").read_text(encoding="utf-8")
BODY = JUDGMENT[JUDGMENT.index("1. Leave") : JUDGMENT.index("8. The appeal")]
COUNSEL = "Civil Appeal No. 12 of 1961.\nP. Q. Ranade, for the appellant.\nR. Vaze, for the respondent.\n"
DELIVERED = "The Judgment of the Court was delivered by MARWADKAR, J.\n"
HEADNOTE = "PETITIONER:\nDEVAKI\nDATE OF JUDGMENT: 03/03/1961\nHEADNOTE:\nThe removal was bad.\nJUDGMENT:\n"
RECORD = "ITEM NO.4 COURT NO.2\nRECORD OF PROCEEDINGS\nO R D E R\nThe appeal is allowed as signed.\n"
DIRECTIONS = "The Council shall send the register to the Collector, who will have it copied.\n" * 60


def read(text, court="india"):
    return prepare(Document(text), court)


@pytest.mark.parametrize(
    "text",
    [
        JUDGMENT,
        JUDGMENT.replace("\n", "\r\n"),
        "\n".join(textwrap.fill(line, 70) for line in JUDGMENT.split("\n")),
        " ".join(JUDGMENT.split()),
        JUDGMENT + RECORD,
        JUDGMENT.replace("There shall be no order", DIRECTIONS + "There shall be no order"),
        COUNSEL
        + DELIVERED
        + BODY
        + "We allow the appeal.\nK.L.M.\nAppeal allowed.\nAgent for the appellant: Rao.",
        HEADNOTE + COUNSEL + DELIVERED + BODY + "The appeal succeeds.",
    ],
    ids=["plain", "CRLF", "wrapped", "one line", "record", "directions", "report", "headnote"],
)
def test_only_the_judges_text_before_the_disposal_is_read(text):
    prepared = read(text)
    assert prepared.text.split() == read(BODY, None).text.split()
    assert prepared.stated == {"outcome": "accepted"}


@pytest.mark.parametrize("text", [BODY, COUNSEL + DELIVERED + BODY, read(JUDGMENT).text])
def test_a_text_without_its_disposal_loses_nothing_more(text):
    assert not find_sections(text).removed
    assert not find_sections(text).stated


@pytest.mark.parametrize("headnote", [HEADNOTE, "Devaki v. Council\nHeadnotes\nIt was bad.\nJudgment\n"])
def test_a_headnote_goes_even_where_the_disposal_is_cut(headnote):
    assert read(headnote + BODY).text == read(BODY, None).text


def test_a_quoted_order_is_not_the_court_s_own():
    quoted = (
        "The High Court wrote: “The clerk was heard. The appeal is dismissed with costs.” We must look again."
    )
    assert not find_sections(BODY + quoted).removed


def test_an_order_that_directions_follow_goes_with_the_closing_formula():
    prepared = read(
        f"{BODY}The order is set aside.\n{DIRECTIONS[:1300]}.\nThe appeal is disposed of as above."
    )
    assert prepared.text == read(BODY, None).text
    assert not prepared.stated


@pytest.mark.parametrize(
    "announcement",
    [
        "For the reasons that follow, we allow the appeal.",
        "We allowed this appeal at the close of the hearing, and now give our reasons.",
        "In my opinion this appeal should succeed.",
    ],
)
def test_a_result_that_the_opening_announces_goes(announcement):
    prepared = read(f"{COUNSEL}{DELIVERED}{announcement}\n{BODY}The appeal is allowed.")
    assert prepared.text == read(BODY, None).text
    assert "announced result" in [span.reason for span in prepared.removed]


def test_what_the_opening_says_of_the_court_below_stays():
    history = "The High Court dismissed the appeal. Both appeals are disposed of by this judgment.\n"
    prepared = read(f"{COUNSEL}{DELIVERED}{history}{BODY}{DIRECTIONS}The appeal is allowed.")
    assert prepared.text.startswith(read(history, None).text)


PIECES = [
    HEADNOTE,
    COUNSEL,
    DELIVERED,
    RECORD,
    "Appeal allowed.",
    "No costs.",
    ".......J.",
    "“",
    "\n",
    "7. He left. ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_spans_are_in_order_and_inside_the_text(text):
    offsets = [offset for span in find_sections(text).removed for offset in (span.start, span.end)]
    assert [0, *offsets, len(text)] == sorted([0, *offsets, len(text)])
