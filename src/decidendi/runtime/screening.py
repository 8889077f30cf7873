"""Whether a text is one that a model of court cases can judge: English prose about a dispute or a wrong.

A model gives any text a figure near the base rate, a recipe included. This looks at words alone, never at the
model. Every measure is a share or a mean, so length does not wear it down.
"""

import gzip
import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

WORDS = Path(__file__).with_name("screening_words.tsv.gz")
"""English words, each with its log-odds for a legal case in tenths, or 0 where it says nothing of a subject.

`benchmarks/screening/build.py` writes it.
"""

NO_PROSE = "the text is not prose"
NOT_ENGLISH = "the text is not in English, the only language that this model reads"
NO_CASE = "the text does not seem to be about a legal case or a grievance"

_SAMPLE = 6000
_WORD = re.compile(r"[^\W\d_]+")
_CODE = re.compile(r"[{}<>=_|\\^$#*+~`]|\w[(\[][^\d\s]|\":")
# Without those that are also common in another language, such as "a", "in", "on" and "me".
_GRAMMAR = (
    "the of and to that was were is are for with by from at it its he his him she her they them their my we "
    "our you your not be been had has have this which or but"
)
GRAMMAR = frozenset(_GRAMMAR.split())
_LITIGATION = (
    "appeal appeals appellant appellants applicant applicants assessee counsel court defendant judgment "
    "petition petitioner petitioners plaintiff proceedings respondent respondents tribunal writ"
)
_FIRST_PERSON = frozenset({"i", "me", "my", "we", "us", "our"})
# The benefit of the doubt. A client's own words are the least like a judgment, and the worst to turn away.
_DOUBT, _DOUBT_IN_FIRST_PERSON = 2.2, 4.7
_LEAST_LOG_ODDS = 0.25


def screen(sentences: Sequence[str]) -> str | None:
    """Why the text cannot be judged, or None if it can."""
    weights, text = _weights(), _sample(sentences)
    spelt = Counter(_WORD.findall(text))
    words: Counter[str] = Counter()
    names = 0
    for word, count in spelt.items():
        # A name is in no word list, and says nothing of the language around it.
        if word.istitle() and word.lower() not in weights:
            names += count
        else:
            words[word.lower()] += count
    total = words.total()
    letters = sum(len(word) * count for word, count in spelt.items())
    if letters < 0.4 * (len(text) - text.count(" ")) or len(_CODE.findall(text)) > 1 + 0.2 * (total + names):
        return NO_PROSE
    if total >= 6 and sum(count for _, count in words.most_common(3)) > 0.8 * total:
        return NO_PROSE
    known = sum(count for word, count in words.items() if word in weights)
    grammar = sum(words[word] for word in GRAMMAR)
    # A few rare words weigh much in a short text. In a long one, so many are another language's.
    least_known = 0.8 if grammar < 0.15 * total else 0.6 if total < 200 else 0.7
    if known < least_known * total or not total:
        return NOT_ENGLISH
    if total >= 50 and grammar < 0.08 * total:
        return NO_PROSE
    if _is_litigated(words) or _seems_a_case(words, weights):
        return None
    # Terms of litigation are so few that a sample can miss them.
    whole = Counter(word for sentence in sentences for word in _WORD.findall(sentence.lower()))
    return None if _is_litigated(whole) else NO_CASE


def shares(words: Mapping[str, int]) -> dict[str, float]:
    """How much each word counts in a text's mean: a repeated one for more, but not in proportion."""
    roots = {word: math.sqrt(count) for word, count in words.items()}
    total = sum(roots.values())
    return {word: root / total for word, root in roots.items()}


def _is_litigated(words: Counter[str]) -> bool:
    """A case on the tax on sugar is mostly about sugar."""
    terms = [words[term] for term in _LITIGATION.split() if term in words]
    return len(terms) >= 3 and sum(terms) >= 0.004 * words.total()


def _seems_a_case(words: Mapping[str, int], weights: Mapping[str, int]) -> bool:
    """A few words get the benefit of the doubt, however often they are repeated."""
    telling = shares({word: count for word, count in words.items() if weights.get(word)})
    log_odds = sum(weights[word] * share for word, share in telling.items()) / 10
    personal = sum(words.get(word, 0) for word in _FIRST_PERSON) > 0.03 * sum(words.values())
    doubt = _DOUBT_IN_FIRST_PERSON if personal else _DOUBT
    return bool(telling) and log_odds > _LEAST_LOG_ODDS - doubt / math.sqrt(len(telling))


def _sample(sentences: Sequence[str]) -> str:
    """About a thousand words, from all over the text."""
    step = math.ceil(sum(map(len, sentences)) / _SAMPLE) or 1
    return " ".join(sentences[::step])[: 2 * _SAMPLE]


@cache
def _weights() -> dict[str, int]:
    cells = gzip.decompress(WORDS.read_bytes()).decode().split()
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))
