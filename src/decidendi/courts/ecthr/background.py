"""Where a statement of facts ends and its recital of domestic law begins, in a text without headings."""

import re
from collections.abc import Sequence
from itertools import accumulate

_OF_THE_CASE = re.compile(r"\b[Tt]he (?:first |second )?applicants?\b|\b(?:Mr|Mrs|Ms)\b")
_OF_THE_LAW = re.compile(
    r"\b(?:shall|may|must|provide[sd]?|provisions?|reads?|[Ll]aw|Code|Act|Constitution|Recommendation|Resolution)\b"
    r"|\b(?:[Ss]ections?|Articles?) \d"
)


def without_law(paragraphs: Sequence[str]) -> Sequence[str]:
    """Drops the closing run of paragraphs that most speaks of rules and least of the applicant."""
    votes = (-4 if _OF_THE_CASE.search(one) else bool(_OF_THE_LAW.search(one)) for one in paragraphs[:0:-1])
    totals = [0, *accumulate(votes)]
    return paragraphs[: len(paragraphs) - totals.index(max(totals))]
