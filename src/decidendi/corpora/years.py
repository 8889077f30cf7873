"""When a case was decided: from its corpus's date column or, for want of one, from its opening."""

import re
from collections.abc import Sequence
from datetime import date

from decidendi.corpora.corpus import Case

OPENING = 1500
"""Characters: the title, the appeal's number, the order appealed from and the list of counsel."""

# Not a part of a longer number or of a sum, though it may end a date, as in 20.11.1979.
_YEAR = re.compile(r"(?<![^\W_])(?<![$€£₹])(?<!Rs\. )(?<!Rs\.)(?:19|20)[0-9]{2}(?![0-9]|[.,/][0-9]{3})")
# In "Appeal No. 2018 of 1973" and "Nos. 1919-1920 of 1966", only the last number is a year.
_SERIALS = re.compile(r"\bnos?\b[.\s]{0,3}[0-9]{1,6}(?:(?:[\s,&-]|and|to){1,5}[0-9]{1,6}){0,20}", re.I)


def opening_year(text: str) -> int | None:
    """The latest year that the opening names. A case is decided in that year or after it."""
    this_year = date.today().year
    opening = _SERIALS.sub(" ", text[:OPENING])
    return max((year for year in map(int, _YEAR.findall(opening)) if year <= this_year), default=None)


def is_dated(cases: Sequence[Case]) -> bool:
    """Whether the corpus itself gives years."""
    return any(case.year is not None for case in cases)


def case_years(cases: Sequence[Case]) -> list[int | None]:
    """The corpus's own years or, if it has none, the openings'. The two are never mixed."""
    if is_dated(cases):
        return [case.year for case in cases]
    return [opening_year(case.read_text()) for case in cases]
