"""When a case was decided: from its corpus's date column or, for want of one, from its opening."""

import re
from collections.abc import Sequence
from datetime import date

from decidendi.corpora.corpus import Case

OPENING = 1500
"""Characters: the title, the appeal's number, the order appealed from and the list of counsel."""

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# Four digits are a year only by what leads up to them: openings are full of appeal numbers and sums.
_LEADS = (
    r"\b(?:of|in|en|year)\s",
    rf"\b{_MONTH}[.,]?\s{{1,2}}(?:[0-9]{{1,2}}(?:st|nd|rd|th)?[.,]?\s{{0,2}})?",
    r"\b[0-3]?[0-9][-./ ][0-3]?[0-9][-./ ]",
    r"\b[0-9]{1,6}/",
)
# "1 2 2018 of 1973" is the end of a list of appeals.
_YEAR = re.compile(rf"(?:{'|'.join(_LEADS)})((?:19|20)[0-9]{{2}})(?![0-9/]|[.,][0-9]{{3}}|\sof\s[0-9])", re.I)


def opening_year(text: str) -> int | None:
    """The latest year that the opening names. A case is decided in that year or after it."""
    this_year = date.today().year
    years = map(int, _YEAR.findall(text[:OPENING]))
    return max((year for year in years if year <= this_year), default=None)


def is_dated(cases: Sequence[Case]) -> bool:
    """Whether the corpus itself gives the year of most cases."""
    return 2 * sum(case.year is not None for case in cases) > len(cases)


def case_years(cases: Sequence[Case]) -> list[int | None]:
    """A dated corpus's own years. In any other, the opening's year stands in for each that is missing."""
    dated = is_dated(cases)
    return [case.year if dated or case.year else opening_year(case.read_text()) for case in cases]
