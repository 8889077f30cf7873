"""Where a judgment's final disposal begins."""

import re
from dataclasses import dataclass

from decidendi.courts.india.wording import COSTS, find_orders, gives_relief, read_outcome
from decidendi.documents.paragraphs import find_paragraphs
from decidendi.documents.sentences import split_sentences

# Characters from the end within which an order shows that a text still has its disposal.
_LAST_LINES = 700
# Where a text is plainly whole, directions can run on for pages after the order.
_LAST_PAGES = 12_000
# The most characters between two sentences of one disposal.
_GAP, _WIDE_GAP = 900, 2000

_SIGNATURE = re.compile(r"(?:[.…_][ ,]?){5}\s{0,9}(?:J|C\.?J\.?I)\b")
_LAST_WORDS = re.compile(
    COSTS + r"|\bordered?\s+accordingly|\bpending\s+(?:\w+\s+)?application"
    r"|\bagents?\s+for\s+(?:the\s+)?(?:appell|respond|petit|interv)"
    r"|(?-i:\b(?:Appeal|Petition)s?\s+(?:partly\s+)?(?:[Aa]llowed|[Dd]ismissed|disposed))",
    re.IGNORECASE,
)
_RECORD = re.compile(r"ITEM\s+NO\b|RECORD\s+OF\s+PROCEEDINGS")
_QUOTATION = re.compile(r'“[^“”]{1,1500}”|(?<![^\s:-])"(?=\w)[^"]{1,1500}"(?!\w)')
# A paragraph's number, the reporter's initials or a heading, which would be left dangling.
_LEAD_IN = re.compile(
    r"(?<!\S)(?:[0-9]{1,3}\.|(?<=\n)(?:[A-Z]\.){2,4}|ORDER(?: (?:BY|OF) (?:THE )?COURT)? ?:?)\s*\Z"
)


@dataclass(frozen=True)
class Disposal:
    start: int
    outcome: str | None


def find_disposal(text: str, body: int) -> Disposal | None:
    """The run of orders that closes `text[body:]`, or None where the text breaks off before them."""
    end = len(text.rstrip())
    last_pages = max(body, end - _LAST_PAGES)
    signatures = list(_SIGNATURE.finditer(text, last_pages))
    whole = bool(signatures or _LAST_WORDS.search(text, max(body, end - _LAST_LINES)))
    if not whole and not any(_decides(one) for _, _, one in own_sentences(text, body, end, _LAST_LINES)):
        return None

    # The registry's record, after the signatures, states the result again: the judgment's own comes first.
    record = _RECORD.search(text, signatures[0].end()) if signatures else None
    end = record.start() if record else end
    sentences = own_sentences(text, body, end, _LAST_PAGES)
    closing = [(start, stop) for start, stop, one in sentences if any(find_orders(one)) or gives_relief(one)]
    # "Pending applications are disposed of" can stand pages after the order that decides the case.
    deciding = [start for start, _, one in sentences if _decides(one)]
    if not closing or not (whole or deciding):
        return Disposal(signatures[0].start(), None) if signatures else None
    first = deciding[-1] if deciding else closing[-1][0]
    # "Disposed of in the above terms" points back to an order, which directions may have followed.
    plain = read_outcome([one for start, _, one in sentences if start >= first]) is not None
    gap = _GAP if plain and not signatures else _WIDE_GAP
    for start, stop in reversed(closing):
        if start < first and first - stop <= gap:
            first = start
    outcome = read_outcome([one for start, _, one in sentences if start >= first])
    lead_in = _LEAD_IN.search(text, max(first - 30, body), first)
    return Disposal(lead_in.start() if lead_in else first, outcome)


def _decides(sentence: str) -> bool:
    return any(order.case != "application" or order.reported for order in find_orders(sentence))


def own_sentences(text: str, body: int, end: int, length: int) -> list[tuple[int, int, str]]:
    """The sentences in the last `length` characters, less those that the Court quotes."""
    offset = max(body, end - length)
    part = text[offset:end]
    quoted = [match.span() for match in _QUOTATION.finditer(part)]
    return [
        (offset + start, offset + stop, " ".join(part[start:stop].split()))
        for start, stop in split_sentences(part, find_paragraphs(part))
        if not any(opening < stop - 12 < closing for opening, closing in quoted)
    ]
