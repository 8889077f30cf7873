"""Which of the pieces that a model reads are proper sentences, and so fit to be cited."""

import re
from collections.abc import Sequence

import numpy as np

from decidendi.runtime.arrays import Bools

_STOPS = tuple(".!?…。！？।؟")
_CLOSERS = "\"'”’»)]」』） "
_OPENING = re.compile(r"[\W_]{0,9}(?:(?:[a-z]|[ivx]{2,4})[.)] \W{0,3})?(.?)")
_HEADING_MARKER = re.compile(r"\(?(?:[A-Za-z]|[IVXivx]{2,4})[.)] [A-Z]")
# Words that a heading, a citation or a list of names does without.
_CLAUSE = re.compile(
    r"\b(?:is|are|am|was|were|has|have|had|do|does|did|can|could|may|must|shall|should|will|would"
    r"|[Hh]e|[Ss]he|[Ww]e|[Tt]hey|It|I [a-z]+)\b"
)
_PAST_TENSE = re.compile(
    r"\b(?:[a-z]{2,20}ed|(?:up)?held|found|gave|sent|set|took|made|heard|left|wrote|said|told|paid|brought"
    r"|began|went|came|kept|sold|withdrew|struck|shot|beat|saw|met|lost|won)\b"
)
_COUNSEL = re.compile(
    r"\b[Ff]or (?:the )?(?i:appel|respon|petition|interven|caveat|applicant|state\b|union\b)"
)
_CONNECTIVES = frozenset({"and", "at", "by", "etc", "for", "in", "of", "on", "the", "to", "v", "vs", "with"})
_LONGEST_HEADING = 14
_SHORTEST_LEAD_IN = 8


def proper_sentences(sentences: Sequence[str]) -> Bools:
    """False for fragments, headings, bare citations and lists of counsel. A text of nothing else is all True.

    Capitals and full stops count only in a text that mostly uses them.
    """
    small = [_opens_small(sentence) for sentence in sentences]
    stopped = [sentence.rstrip(_CLOSERS).endswith(_STOPS) for sentence in sentences]
    lengths = np.array([len(sentence) for sentence in sentences])
    cased, punctuated = (2 * lengths[marks].sum() > lengths.sum() for marks in (~np.array(small), stopped))
    proper = np.array(
        [
            not (cased and opens_small)
            and (stops or not punctuated or _stands_without_stop(sentence))
            and not _is_label(sentence, stops)
            for sentence, opens_small, stops in zip(sentences, small, stopped, strict=True)
        ]
    )
    return proper if proper.any() else ~proper


def _opens_small(sentence: str) -> bool:
    opening = _OPENING.match(sentence)
    return opening is not None and opening[1].islower()


def _stands_without_stop(sentence: str) -> bool:
    """A long lead-in to a quotation, or a sentence whose writer left the full stop off."""
    words = sentence.count(" ") + 1
    if sentence.endswith((",", " and", " or")):
        return False
    if sentence.rstrip(" -–—").endswith((":", ";")):
        return words >= _SHORTEST_LEAD_IN
    return bool(_CLAUSE.search(sentence) or (words > _LONGEST_HEADING and _PAST_TENSE.search(sentence)))


def _is_label(sentence: str, stops: bool) -> bool:
    """A heading, a name, a date, a citation or a list of counsel."""
    if _CLAUSE.search(sentence):
        return " " not in sentence
    words = [word for word in (word.strip(".,;:()[]\"'“”‘’") for word in sentence.split()) if word]
    plain = sum(word[0].isalpha() and not word[0].isupper() and word not in _CONNECTIVES for word in words)
    if _COUNSEL.search(sentence) and 2 * plain <= len(words) and not _PAST_TENSE.search(sentence):
        return True
    if _HEADING_MARKER.match(sentence) and len(words) <= _LONGEST_HEADING:
        # "B. Proceedings on appeal." is a heading, but "B. Novak appealed." is not.
        return not (stops and _PAST_TENSE.search(sentence))
    if len(words) == 1:
        return not plain or sentence.isascii()
    return 4 * plain < len(words) and not _PAST_TENSE.search(sentence)
