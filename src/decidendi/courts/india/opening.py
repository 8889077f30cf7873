"""The sentences in which a judgment tells its result before its reasons."""

import re

from decidendi.courts.india.disposal import own_sentences
from decidendi.courts.india.wording import find_orders
from decidendi.documents.document import Span

_OPENING = 1500
# The Court sometimes gives its order at the hearing, and its reasons later.
_GIVEN_EARLIER = re.compile(
    r"\bwe (?:ha(?:ve|d) )?(?:already )?(?:allowed|dismissed) "
    r"(?:the|this|these|both) (?:\w+ ){0,2}?(?:appeal|petition)",
    re.IGNORECASE,
)


def find_announcements(text: str, body: int, disposal: int) -> list[Span]:
    end = min(body + _OPENING, disposal)
    # Read on, so that the last sentence of the opening is whole.
    limit = min(end + _OPENING, disposal)
    return [
        (start, stop)
        for start, stop, one in own_sentences(text, body, limit, limit - body)
        if start < end and (_GIVEN_EARLIER.search(one) or _has_outcome(one))
    ]


def _has_outcome(sentence: str) -> bool:
    return any(order.outcome and order.case != "application" for order in find_orders(sentence))
