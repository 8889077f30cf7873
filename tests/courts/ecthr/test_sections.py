import pytest

from decidendi.courts.ecthr.sections import find_sections

FACTS = "5. The applicant was born in İzmir and lives there.\n6. He was held for a year without a hearing.\n"
FRONT = (
    "CASE OF ARDEL v. VELDORIA\nArt 5 • Detention without review\n{contents}"
    "The European Court of Human Rights, sitting as a Chamber,\n"
    "Delivers the following judgment, which was adopted on that date:\n"
)
PROCEDURE = "PROCEDURE\n1. The case originated in an application.\nTHE FACTS\n"
REASONING = (
    "THE LAW\nI. ALLEGED VIOLATION OF ARTICLE 5\n9. For these reasons, the Court dismisses the objection.\n"
)
RULING = (
    "FOR THESE REASONS, THE COURT\n"
    "1. Holds that there has been a violation of Article 5 § 4 of the Convention.\n"
    "Done in English.\n"
)
OPINION = "DISSENTING OPINION OF JUDGE OSK\nTHE FACTS\nThere has been a violation of Article 3 too.\n"
DOMESTIC = "THE LAW\nThe appeal is late.\nFOR THESE REASONS, THE COURT\nDismisses the appeal."


def parts(text):
    sections = find_sections(text)
    kept = text
    for cut in reversed(sections.removed):
        kept = kept[: cut.start] + kept[cut.end :]
    return kept.split(), [cut.reason for cut in sections.removed], sections.stated


@pytest.mark.parametrize("newline", ["\n", "\r\n\r\n", " "])
@pytest.mark.parametrize("contents", ["", "PROCEDURE\nTHE FACTS\nTHE LAW\nFOR THESE REASONS, THE COURT\n"])
@pytest.mark.parametrize(
    "quoted", ["", f"7. It ruled:\n“{DOMESTIC}”\n", f"7. It ruled:\n{DOMESTIC}\n8. He left.\n"]
)
def test_a_whole_judgment(newline, contents, quoted):
    facts = FACTS + quoted + "The prison was later closed, and its inmates were moved. " * 10
    text = FRONT.format(contents=contents) + PROCEDURE + facts + "\n" + REASONING + RULING + OPINION
    assert parts(text.replace("\n", newline)) == (
        facts.split(),
        ["front matter", "procedure", "reasoning", "ruling", "separate opinions"],
        {"outcome": "violation", "violated": ("5",)},
    )


def test_the_commissions_opinion_goes():
    commission = "PROCEEDINGS BEFORE THE COMMISSION\n7. It found a violation.\nAS TO "
    kept, reasons, _ = parts(FRONT + PROCEDURE + FACTS + commission + REASONING + RULING)
    assert (kept, reasons[2]) == (FACTS.split(), "Commission's opinion")


def test_a_french_decision():
    text = (
        "La Cour européenne des droits de l’homme, siégeant en une chambre, rend la décision suivante : "
        "EN FAIT Il fut arrêté. GRIEFS Il se plaint. EN DROIT a) Le grief est tardif. "
        "Par ces motifs, la Cour Déclare la requête irrecevable."
    )
    reasons = ["front matter", "complaints", "reasoning", "ruling"]
    assert parts(text) == (["Il", "fut", "arrêté."], reasons, {"outcome": "inadmissible"})


@pytest.mark.parametrize("separator", ["\n", " "])
@pytest.mark.parametrize("case", [str.upper, str.title, str.capitalize])
@pytest.mark.parametrize(
    ("heading", "rest", "reason"),
    [
        ("the law", "The Court finds a violation of Article 5.", "reasoning"),
        ("for these reasons, the court", "Holds that there has been no violation of Article 5.", "ruling"),
    ],
)
def test_an_appended_part_alone_is_lost(separator, case, heading, rest, reason):
    facts = f"My client was held.\nThe facts\n{FACTS}"
    assert parts(separator.join([facts.strip(), case(heading), rest]))[:2] == (facts.split(), [reason])


@pytest.mark.parametrize(
    "more",
    [
        "II. RELEVANT PROVISIONS OF THE LAW\nThe Convention applies.",
        "THE LAW ON ALIENS\nThe Convention applies.",
        "B. The law\nThe Convention applies.",
        "The Law was repealed by the Government.",
        "COMPLAINTS\nHe complains under Article 5.",
        "For these reasons, the court dismissed his complaint as inadmissible.",
        f"It ruled:\n“{DOMESTIC}”",
        f'It ruled:\n"{DOMESTIC}"',
        "It ruled:\nFOR THESE REASONS, THE COURT\nHolds that the Convention was violated.\n7. He left.",
        "The tribunal wrote: having deliberated, it decides as follows: the claim fails.",
    ],
)
def test_bare_facts_lose_nothing(more):
    assert parts(FACTS + more)[1:] == ([], {})


@pytest.mark.parametrize("newline", ["\n", " "])
@pytest.mark.parametrize("heading", ["PROCEDURE", "PROCEDURE AND FACTS"])
def test_a_judgment_on_just_satisfaction_leaves_no_earlier_finding(newline, heading):
    earlier = "1. In 2010 (“the principal judgment”) the Court held that Article 5 had been violated.\n"
    award = "FOR THESE REASONS, THE COURT\nHolds that the respondent State is to pay 900 euros."
    kept, _, stated = parts(f"{FRONT}{heading}\n{earlier}{REASONING}{award}".replace("\n", newline))
    assert (kept, stated) == ([], {})


@pytest.mark.parametrize("newline", ["\n", " "])
@pytest.mark.parametrize("heading", ["", "BACKGROUND\n", "The Facts\n", "T HE FA CTS\n"])
@pytest.mark.parametrize("missing", ["nothing", "THE LAW\n", "FOR THESE REASONS, THE COURT\n"])
def test_a_judgment_with_odd_headings_is_not_read_to_its_ruling(newline, heading, missing):
    text = FRONT + heading + FACTS + (REASONING + RULING).replace(missing, "")
    kept, _, stated = parts(text.replace("\n", newline))
    assert " ".join(kept).endswith(" ".join(FACTS.split()))
    assert stated == {"outcome": "violation", "violated": ("5",)}


def test_the_commissions_opinion_goes_though_it_has_no_heading():
    referral = "PROCEDURE\n1. The case was referred by the European Commission of Human Rights.\nTHE FACTS\n"
    report = "7. In its report of 2 May 1970, the Commission found a breach.\n"
    kept, reasons, _ = parts(FRONT + referral + FACTS + report + REASONING + RULING)
    assert (kept, reasons[2]) == (FACTS.split(), "Commission's opinion")


def test_facts_under_their_heading_lose_only_what_is_appended():
    facts = f"My client was held.\nTHE FACTS\n{FACTS}"
    assert parts(facts + REASONING + RULING)[:2] == (facts.split(), ["reasoning", "ruling"])


@pytest.mark.parametrize(
    "masthead",
    [
        "EUROPEAN COURT OF HUMAN RIGHTS\n\n12\n\n3.4.2007\n\nPress release issued by the Registrar\n",
        ".s1A { margin-top:0pt } 12&#xa0; 3.4.2010 Communiqué du Greffier ",
        "Information Note on the Court’s case-law 203\n",
        "Note d’information sur la jurisprudence de la Cour 42\n",
    ],
)
def test_nothing_is_kept_of_the_registrys_summary_of_a_case(masthead):
    kept, reasons, _ = parts(f"{masthead}{FACTS}Conclusion: violation (unanimously).")
    assert (kept, reasons) == ([], ["Registry's summary of a decided case"])


def test_facts_that_cite_a_press_release_are_kept():
    assert not find_sections(f"He read a press release issued by the Registrar.\n{FACTS}").removed
