import pytest

from decidendi.courts.mastheads import other_court


@pytest.mark.parametrize(
    ("text", "court", "other"),
    [
        ("REPORTABLE\nIN THE SUPREME COURT\nOF INDIA", "ecthr", "india"),
        ("FIRST SECTION\nCASE OF ORLEK AND OTHERS v. NORVANIA", "india", "ecthr"),
        ("The applicant had appealed to the Supreme Court of India.", "ecthr", None),
        ("In the case of Ramnath v. State the appeal failed.", "india", None),
        ("IN THE SUPREME COURT OF INDIA\nIN THE CASE OF RAMNATH v. STATE", "india", None),
        ("The facts. " * 60 + "SUPREME COURT OF INDIA", "ecthr", None),
    ],
)
def test_only_a_heading_tells_another_court(text, court, other):
    assert other_court(text, court) == other
