import pytest

ENGLISH = """FIRST SECTION
CASE OF DOE v. RURITANIA
(Application no. {number}/99)
JUDGMENT
STRASBOURG
4 March {year}
The European Court of Human Rights (First Section), sitting as a Chamber,
Delivers the following judgment, which was adopted on that date:
PROCEDURE
1.  The case originated in an application against Ruritania.
THE FACTS
2.  The applicant was born in a village and lives in the capital of the country.
{facts}
THE LAW
I. ALLEGED VIOLATION OF ARTICLE {article} OF THE CONVENTION
90.  The Court considers the treatment of the applicant indefensible.
FOR THESE REASONS, THE COURT, UNANIMOUSLY,
1. Holds that there has been {finding} violation of Article {article} of the Convention;
2. Holds that there is no need to examine the complaint under Article 13 of the Convention.
Done in English."""


@pytest.fixture(scope="session")
def judgment(toy):
    """Writes a fictional judgment, whose facts differ with its number."""

    def write(number, article="3", violated=True):
        lines = toy.text("won" if violated else "lost", sentences=30, seed=number).splitlines()
        facts = "\n".join(f"{place}.  {line}" for place, line in enumerate(lines, start=3))
        finding = "a" if violated else "no"
        return ENGLISH.format(
            number=number, year=1980 + number, facts=facts, article=article, finding=finding
        )

    return write
