"""Where paragraphs begin, and the numbers that they carry."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from decidendi.documents.document import Span

_LINE = re.compile(r"\S[^\r\n\v\f\x85\u2028\u2029]*")
_BLANK_LINE = re.compile(r"\n[^\n]*\n|\r[^\r\n]*\r|\u2029")
_STOPS = ".!?:;…。！？"
_CLOSERS = "\"'”’»)]"
_WIDEST_PAGE = 200
_NARROWEST_PAGE = 15

_NUMBER = re.compile(r"[0-9][0-9]{0,3}(?:[.)\]](?![0-9])|[ \xa0]\.(?=\s)|(?=[ \t\xa0]*[\r\n]))")
# A number after one of these words belongs to it, whatever the punctuation and the line breaks say.
_TAKES_A_NUMBER = re.compile(
    r"[(\[“\"]?(?:§+|pp?\.|ss?\.|(?i:(?:nos?|nr|arts?|paras?|secs?|vol|cl|cf|rs|reg|fig|approx|sept|oct|nov|dec)\."
    r"|articles?|(?:sub)?sections?|paragraphs?|rules?|pages?|number|and|or|of|to|in|at|aged?))"
)
_LONGEST_HEADING = 120
_NEAR_THE_TOP = 300
_LARGEST_STEP = 4
_YEARS = range(1800, 2100)

_RANGE = (
    r"[0-9]{1,4}(?:(?:\s{0,9}(?:[-‐‑–—,]|&#x2011;)\s{0,9}|,?\s{1,9}(?:and|to|et|à)\s{1,9})[0-9]{1,4}){0,20}\b"
)
_REFERENCE = re.compile(rf"ara(?:graphe?s?|s?\.?)\s{{0,9}}({_RANGE})")
_SIGN_REFERENCE = re.compile(rf"§\s{{0,9}}({_RANGE})(?=\s{{1,9}}(?:above|below|ci-dess))")
_PROVISION = r"(?:articles?|art\.|sections?|rules?)\s+[0-9]"
_PROVISION_BEFORE = re.compile(rf"{_PROVISION}\w*,?\s+\(?\Z", re.IGNORECASE)
_PROVISION_AFTER = re.compile(rf"\s+of\s+{_PROVISION}", re.IGNORECASE)


@dataclass(frozen=True)
class Number:
    """A number that opens a paragraph, with its punctuation."""

    start: int
    end: int
    value: int
    own: bool
    """It belongs to the case's running sequence, and not to a list or a quoted statute."""


@dataclass(frozen=True)
class _Candidate:
    start: int
    end: int
    value: int
    form: str
    evident: bool
    """It stands where a paragraph can begin. Any other may just end a sentence: "in 1998. The"."""
    heading: bool
    """It numbers a heading: "2. The appeal"."""


def find_paragraphs(text: str) -> list[Span]:
    """The trimmed lines of `text`, those that a hard wrap divides being joined."""
    spans = [(line.start(), line.start() + len(line[0].rstrip())) for line in _LINE.finditer(text)]
    lines = [text[start:end] for start, end in spans]
    unfinished = [_runs_on(line, following) for line, following in pairwise(lines)]
    width = _wrap_width(lines, unfinished)
    paragraphs = spans[:1]
    for index, ((_, previous_end), (start, end)) in enumerate(pairwise(spans)):
        length = len(lines[index])
        full = length <= 1.5 * width and length + len(lines[index + 1].split(None, 1)[0]) >= 0.8 * width
        if unfinished[index] or (full and not _BLANK_LINE.search(text, previous_end, start)):
            paragraphs[-1] = (paragraphs[-1][0], end)
        else:
            paragraphs.append((start, end))
    return paragraphs


def _runs_on(line: str, following: str) -> bool:
    """Whether the words alone show that a line breaks off in the middle of a sentence."""
    if following[0].isdigit():
        word = _last_word(line, len(line))
        return word not in ("and", "or") and bool(_TAKES_A_NUMBER.fullmatch(word))
    return line[-1] not in _STOPS and following[0].islower() and following[1:2] not in (".", ")")


def _wrap_width(lines: list[str], unfinished: list[bool]) -> float:
    """The usual length of a wrapped line, or 0 where the text is not hard-wrapped."""
    lengths = [len(line) for line, broken in zip(lines, unfinished, strict=False) if broken]
    if not lengths:
        return 0
    width = median(lengths)
    fitting = sum(len(line) for line in lines if len(line) <= 1.5 * width)
    wrapped = _NARROWEST_PAGE <= width <= _WIDEST_PAGE and 2 * fitting > sum(map(len, lines))
    return width if wrapped else 0


def find_numbers(text: str, paragraphs: list[Span]) -> list[Number]:
    """Every number that opens a paragraph or a list item, in order, with or without line breaks."""
    candidates = _candidates(text, paragraphs)
    if not candidates:
        return []
    top, bottom = paragraphs[0][0], paragraphs[-1][1]
    run = _running_sequence(candidates, top)
    members = set(run)
    # In a case with no numbers of its own, the best run is a quoted statute or the headings.
    body = [found for found in run if not found.heading]
    own = 2 * len(body) > len(run) and (
        body[0].start - top < _NEAR_THE_TOP or 2 * (body[-1].start - body[0].start) > bottom - top
    )
    # "1998." opens an entry in a chronology, unless the paragraphs really are numbered that high.
    years = () if any(found.value in _YEARS for found in run) else _YEARS
    return [
        Number(found.start, found.end, found.value, own and found in members)
        for found in candidates
        if found in members or (found.evident and found.form and found.value not in years)
    ]


def _candidates(text: str, paragraphs: list[Span]) -> list[_Candidate]:
    ends = dict(paragraphs)
    found = []
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        digits = match[0].rstrip(".)] \xa0")
        form = match[0][len(digits) :].strip()
        if start and text[start - 1] + form in ("()", "[]"):
            start -= 1
            form = text[start] + form
        if form == "]" or (start and not text[start - 1].isspace()):
            continue
        evident, heading = True, False
        if start in ends:
            heading = 0 < ends[start] - end < _LONGEST_HEADING and not _ends_sentence(text[end : ends[start]])
        else:
            word, opening = _last_word(text, start), text[end : end + 40].lstrip()[:1]
            evident = _ends_sentence(word) and not (opening.isdigit() and word[0].isdigit())
            alone = any(mark in text[max(start - 9, 0) : start] for mark in "\r\n")
            if _TAKES_A_NUMBER.fullmatch(word) or (opening.islower() and not evident) or not (form or alone):
                continue
        found.append(_Candidate(start, end, int(digits), form, evident, heading))
    return found


def _ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(tuple(_STOPS))


def _last_word(text: str, offset: int) -> str:
    words = text[max(offset - 60, 0) : offset].rsplit(None, 1)
    return words[-1] if words else ""


def _running_sequence(candidates: list[_Candidate], top: int) -> list[_Candidate]:
    """The best run of rising numbers of one form, by dynamic programming."""
    opener = next((found for found in candidates if found.evident and not found.heading), None)
    if opener and opener.start - top > (0 if opener.value in _YEARS else _NEAR_THE_TOP):
        opener = None
    scores: list[float] = []
    previous: list[int | None] = []
    best: dict[tuple[str, int], int] = {}
    for index, found in enumerate(candidates):
        # The number that opens the text outweighs a quoted list. A doubtful one counts for little, and
        # only beside its very neighbour.
        gain = 10.0 if found is opener else 0.05 if found.heading else 1.0 if found.evident else 0.4
        may_skip = found.evident and found.value not in _YEARS
        score, link = gain, None
        for step in range(1, _LARGEST_STEP + 1 if may_skip else 2):
            earlier = best.get((found.form, found.value - step))
            if earlier is not None and (step == 1 or scores[earlier] >= 1):
                extended = scores[earlier] + gain - 0.1 * (step - 1)
                if extended > score:
                    score, link = extended, earlier
        scores.append(score)
        previous.append(link)
        rival = best.get((found.form, found.value))
        if rival is None or score > scores[rival]:
            best[found.form, found.value] = index
    indexes = [max(range(len(candidates)), key=scores.__getitem__)]
    while (link := previous[indexes[-1]]) is not None:
        indexes.append(link)
    run = [candidates[index] for index in reversed(indexes)]
    if not any(found.evident for found in run) or (len(run) == 1 and run[0] is not opener):
        return []
    return run


def find_references(text: str) -> list[Span]:
    """The numbers in cross-references, "see paragraphs 12-14 above". A statute's paragraphs are not such."""
    spans = [match.span(1) for match in _SIGN_REFERENCE.finditer(text)]
    for match in _REFERENCE.finditer(text):
        word = match.start() - 1
        if (
            word >= 0
            and text[word] in "Pp"
            and not _PROVISION_BEFORE.search(text, max(word - 40, 0), word)
            and not _PROVISION_AFTER.match(text, match.end())
        ):
            spans.append(match.span(1))
    return sorted(spans)
