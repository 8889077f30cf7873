"""Where the story of a case ends, and the statutes that a judgment recites after it begin."""

import re
from collections.abc import Sequence
from itertools import accumulate

_HEADING = re.compile(r"RELEVANT [A-Z ]{0,60}(?:LAW|LEGAL)|^(?:\w+\. )?Relevant (?:domestic|legal)")
_OF_THE_CASE = re.compile(r"\b[Tt]he (?:first |second )?applicants?\b|\b(?:Mr|Mrs|Ms)\b")
_OF_THE_LAW = re.compile(
    r"\b(?:shall|may|must|provide[sd]?|provisions?|reads?|[Ll]aw|Code|Act|Constitution|Recommendation|Resolution)\b"
    r"|\b(?:[Ss]ections?|Articles?) \d"
)


def story_length(pieces: Sequence[str]) -> int:
    """How many of the sentences or paragraphs come before the law.

    The 2019 corpus has few headings. Without one, the law is the closing run that speaks most of rules and
    least of the applicant.
    """
    if heading := next((n for n, piece in enumerate(pieces) if _HEADING.search(piece)), 0):
        return heading
    votes = (-4 if _OF_THE_CASE.search(one) else bool(_OF_THE_LAW.search(one)) for one in pieces[:0:-1])
    totals = [0, *accumulate(votes)]
    return len(pieces) - totals.index(max(totals))
