"""The parts of a law report or judgment that tell its result, or that the judges did not write.

What is left is the judges' own text up to their final disposal, their reasoning included.
"""

import re

from decidendi.courts.court import Removed, Sections
from decidendi.courts.india.disposal import find_disposal
from decidendi.courts.india.labels import TARGET
from decidendi.courts.india.opening import find_announcements

_HEADNOTE = re.compile(
    r"^[ \t]*+(?i:head ?notes?)[†*]?[ \t]*+(?::|\r?$)|\bHEAD ?NOTES? ?:|^[ \t]*+HELD ?[:,(]", re.M
)
# The rest of the line where it is short, else as far as "J.", which ends a judge's name.
_AUTHOR = r"(?:[^\n]{0,50}(?=\n)|[^\n]{0,60}?\b(?:C\. ?)?JJ?\b(?:\.? ?I\b)?[.:]?|[ \t]*+:?)"
_DELIVERED = re.compile(
    r"\b(?:Judge?ments?|The (?:following )?(?:judge?ments?|[Oo]rder))\b"
    r"(?:(?!High Court|Tribunal)[^:]){0,120}?\b(?:was|were)\s{1,9}deliv ?ered\s{1,9}by"
    + _AUTHOR
    + r"|\bThe (?i:order|judgment) of the (?i:court) was as follows ?:?"
)
# "DATE OF JUDGMENT:" is a label in the title.
_HEADING = re.compile(
    r"(?:(?<!OF )\b(?:J ?U ?D ?G ?(?:E ?)?M ?E ?N ?T|O ?R ?D ?E ?R)|(?<=\n)Judge?ment)\b"
    r"(?:[ \t]*+:|(?=[ \t]*+[\r\n])|(?<= [TR]))"
    r"(?:\s{1,9}[^\n]{0,50}?[, ](?:J|CJI)\b[.:]?(?=\s))?"
)
_CAUSE = re.compile(r"supreme\s+court|jurisdiction|\bnos?\.|petitioner|appel ?lant", re.IGNORECASE)
_COUNSEL = re.compile(
    r"\bfor\s+(?:the\s+)?(?:appel ?lant|respond ?ent|petition ?er)s?\b[^\n]{0,40}\n", re.IGNORECASE
)
_SHORT_TITLE = 1500
_LONGEST_TITLE = 6000


def find_sections(text: str) -> Sections:
    headnote = _find_headnote(text)
    title = headnote.end if headnote else 0
    body = _find_body(text, title)
    disposal = find_disposal(text, body)
    # A text whose disposal is already cut was prepared by someone else: it is taken as it comes.
    if disposal is None and headnote is None:
        return Sections()
    removed = [Removed(0, headnote.start, "title"), headnote] if headnote else []
    removed.append(Removed(title, body, "title and counsel"))
    if disposal:
        removed += [
            Removed(*span, "announced result") for span in find_announcements(text, body, disposal.start)
        ]
        removed.append(Removed(disposal.start, len(text), "disposal"))
    stated = {TARGET: disposal.outcome} if disposal and disposal.outcome else {}
    return Sections(tuple(span for span in removed if span.start < span.end), stated)


def _find_headnote(text: str) -> Removed | None:
    """The reporter's summary states the holding. It runs from its label to the judgment's heading."""
    label = _HEADNOTE.search(text)
    if label is None or _DELIVERED.search(text, 0, min(label.start(), _LONGEST_TITLE)):
        return None
    if _HEADING.search(text, 0, label.start()):
        return None
    ends = [found for pattern in (_HEADING, _DELIVERED) if (found := pattern.search(text, label.end()))]
    if not ends:
        return None
    return Removed(label.start(), min(found.start() for found in ends), "headnote")


def _find_body(text: str, title: int) -> int:
    """Where the judges' own text begins, after a title and a list of counsel that begin at `title`."""
    limit = title + _LONGEST_TITLE
    if delivered := _DELIVERED.search(text, title, limit):
        if not (heading := _HEADING.search(text, title, delivered.start())) or title:
            return delivered.end()
        return heading.end()
    if (heading := _HEADING.search(text, title, limit)) and (
        title or _CAUSE.search(text, 0, heading.start())
    ):
        return heading.end()
    return max(
        (counsel.end() for counsel in _COUNSEL.finditer(text, title, title + _SHORT_TITLE)), default=title
    )
