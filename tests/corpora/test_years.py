import pytest

from decidendi.corpora.corpus import Case
from decidendi.corpora.years import case_years, opening_year


@pytest.mark.parametrize(
    ("text", "year"),
    [
        ("Civil Appeal No. 2018 of 1973. From the order dated 20.11.1972.", 1973),
        ("Appeals Nos.\n2001 to 2004 and 2010 of 1966, under the Act of 1922.", 1966),
        ("Rao v State\n20 January 2014\nCr.A. No. 259 of 2009", 2014),
        ("W.P. 12/1988. He paid Rs. 2000 for 2005 bags on 3-4-1987.", 1988),
        ("Appeal 2015 of 1971, decided on May 2, 1974.", 1974),
        ("A lease that runs until 1 May 2099.", None),
        ("word " * 400 + "In 1999.", None),
    ],
)
def test_the_latest_year_of_the_opening(text, year):
    assert opening_year(text) == year


def test_openings_stand_in_only_where_most_cases_have_no_year():
    def cases(*years):
        return [Case("c", lambda: "Appeal of 1960.", {}, year=year) for year in years]

    assert case_years(cases(2001, 2002, None)) == [2001, 2002, None]
    assert case_years(cases(2001, None, None)) == [2001, 1960, 1960]
