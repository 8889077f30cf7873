"""Where the story of a case ends, and the statutes that a judgment recites after it begin."""

import re
from collections.abc import Sequence
from itertools import accumulate

_HEADING = re.compile(r"RELEVANT [A-Z ]{0,60}(?:LAW|LEGAL)|^(?:\w+\. )?Relevant (?:domestic|legal)")
_DATE = re.compile(r"(?:uary|March|April|May|June|July|August|ober|ember) (?:19|20)[0-9]{2}")
_LAW = re.compile(
    r"§|\b(?:Act|Code|Law|Articles?|[Ss]ections?|Convention|Constitution|Recommendation|Resolution|Committee"
    r"|relevant|case-law)\b"
)


def story_length(sentences: Sequence[str]) -> int:
    """In sentences. The 2019 corpus has no headings, and there the wording gives an estimate."""
    if heading := next((n for n, sentence in enumerate(sentences) if _HEADING.search(sentence)), 0):
        return heading
    leanings = (
        ("applicant" in one) + 0.7 * bool(_DATE.search(one)) - 0.8 * bool(_LAW.search(one)) - 0.25
        for one in sentences
    )
    totals = list(accumulate(leanings))
    return totals.index(max(totals)) + 1 if totals else 0
