import pytest

from decidendi.courts.ecthr.ruling import read_ruling

FOUND = "Holds that there has been a violation of"


@pytest.mark.parametrize(
    ("ruling", "violated"),
    [
        (f"{FOUND} Article 6 §§ 1 and 3 (c) of the Convention", "6"),
        (f"{FOUND} Article 5 § 1 and 4", "5"),
        (f"{FOUND} Articles 3, 5 and 13", "3 5 13"),
        (f"{FOUND} Articles 5 § 4 and 6 § 1", "5 6"),
        (f"{FOUND} Article 6 of the Convention and Article 1 of Protocol No. 1", "6 P1-1"),
        (f"{FOUND} Articles 6 and 1 of Protocol No. 1", "6 P1-1"),
        (f"{FOUND} Article 13 taken in conjunction with Article 3", "13"),
        (f"{FOUND} Article 8 read in conjunction with Article 14", "14"),
        (f"{FOUND} Article 34", ""),
        (f"Holds that there has been no violation of Article 2; 2. {FOUND} Article 3", "3"),
        (f"{FOUND} Article 3 and no violation of Article 8", "3"),
        ("Holds that there has been a breach of Article 6 para. 1 (art. 6-1)", "6"),
        ("Holds that these complaints disclose a breach of Article 11", "11"),
        ("Holds that the delay constituted a violation of Article 8, but no such violation later", "8"),
        ("Holds that his removal would violate Article 3", "3"),
        ("Holds that Article 10 has been violated", "10"),
        ("Dit qu’il y a eu violation de l’article 2 du Protocole no 4", "P4-2"),
    ],
)
def test_violations(ruling, violated):
    assert read_ruling(ruling) == {"outcome": "violation", "violated": tuple(violated.split())}


@pytest.mark.parametrize(
    "ruling",
    [
        "Holds by five votes to two that there has been no violation of Article 8",
        "Holds that there has not been a breach of Article 8",
        "Holds that the delay did not amount to a violation of Article 8",
        "Holds that Article 8 has not been violated",
        "Holds that his removal would not give rise to a violation of Article 3",
        "Holds that there has been no violation of Article 6; Holds that it is not necessary to examine "
        "whether there has been a violation of Article 13",
        "Dit qu’il n’y a pas eu violation de l’article 8",
    ],
)
def test_no_violation(ruling):
    assert read_ruling(ruling) == {"outcome": "no violation", "violated": ()}


@pytest.mark.parametrize(
    ("ruling", "stated"),
    [
        ("Declares the application inadmissible.", {"outcome": "inadmissible"}),
        ("Decides to strike the application out of its list of cases.", {"outcome": "struck out"}),
        ("Décide de rayer la requête du rôle.", {"outcome": "struck out"}),
        ("Decides to adjourn the complaint; Declares the remainder inadmissible.", {}),
        ("Declares the application admissible.", {}),
        ("Holds that the finding of a violation constitutes sufficient just satisfaction.", {}),
    ],
)
def test_rulings_that_do_not_reach_the_merits(ruling, stated):
    assert read_ruling(ruling) == stated
