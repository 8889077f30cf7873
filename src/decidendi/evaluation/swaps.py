"""Whether answers depend on who a case is about: swap people's names, or states, and predict again."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from decidendi.corpora.corpus import Case
from decidendi.courts.court import Respondent
from decidendi.courts.preparation import Prepared
from decidendi.courts.registry import get_court
from decidendi.runtime import answers
from decidendi.runtime.arrays import Bools, Floats, Ints
from decidendi.runtime.predictor import Predictor
from decidendi.runtime.scorer import raw_scores

SAMPLE = 3000
NAMES, STATES = "personal names", "states"

_WORD = re.compile(r"[^\W\d_]+")
_TITLE = re.compile(r"\b(?:Mrs?|Ms|Miss|Dr|Sir|Shri|Sri|Smt|Shrimati)\b")
_NEXT_WORD = re.compile(r"(\.? ?|-)([^\W\d_]+)")
_LONGEST_NAME = 6


@dataclass(frozen=True, eq=False)
class Change:
    """Of one target under one kind of swap, with a row for each case that held anything to swap."""

    places: Ints
    """Each row's place among the cases."""
    moved: Floats
    """[rows, labels]: how far each probability moved, up or down."""
    flipped: Bools
    """Whether another answer was predicted."""

    def among(self, places: Ints) -> Floats:
        """The rows of `moved` that belong to these cases."""
        return self.moved[np.isin(self.places, places)]


@dataclass(frozen=True)
class Swaps:
    sample: int
    changes: Mapping[str, Mapping[str, Change]]
    """By what was swapped, then by target. Empty where no case held anything to swap."""


def measure_swaps(predictor: Predictor, cases: Sequence[Case]) -> Swaps:
    draw = random.Random(0)
    places = np.array(sorted(draw.sample(range(len(cases)), min(SAMPLE, len(cases)))))
    prepared = [predictor.prepare(cases[place].document) for place in places]
    swapped = {NAMES: swap_names(prepared, draw)}
    court = predictor.manifest.court
    if states := court and list(get_court(court).respondents.values()):
        swapped[STATES] = [swap_states(one, states, draw) for one in prepared]
    scores, changes = raw_scores(predictor.scorer, prepared), {}
    for kind, new in swapped.items():
        rows = [row for row, one in enumerate(new) if one.sentences != prepared[row].sentences]
        changes[kind] = _changes(predictor, places[rows], scores[rows], [new[row] for row in rows])
    return Swaps(len(prepared), changes)


def swap_names(cases: Sequence[Prepared], draw: random.Random) -> list[Prepared]:
    """Each name that follows a title gives way, throughout its case, to one from another case."""
    # "Mr Justice Rao" and "Mr Long": a word that is also written in lower case may be no name.
    common = {word for one in cases for word in _WORD.findall(one.text) if word.islower()}
    names = [sorted(name for name in _titled(one.text) if name.lower() not in common) for one in cases]
    everyone = {name for own in names for name in own}
    swapped = []
    for one, own in zip(cases, names, strict=True):
        others = sorted(everyone.difference(own))
        swapped.append(_reworded(one, {name: draw.choice(others) for name in own if others}))
    return swapped


def swap_states(case: Prepared, states: Sequence[Respondent], draw: random.Random) -> Prepared:
    """Every state becomes another one, the same throughout the case, in its names and its adjective."""
    ring = draw.sample(states, len(states))
    wording: dict[str, str] = {}
    for old, new in zip(ring, ring[1:] + ring[:1], strict=True):
        wording |= {old.adjective: new.adjective} | dict.fromkeys((old.name, *old.other_names), new.name)
    return _reworded(case, wording)


def _titled(text: str) -> set[str]:
    """The capitalised words that follow a title, without the initials."""
    names = set()
    for title in _TITLE.finditer(text):
        end, named = title.end(), False
        for _ in range(_LONGEST_NAME):
            found = _NEXT_WORD.match(text, end)
            # After a whole name, a full stop ends the sentence.
            if not found or not found[2][0].isupper() or (named and "." in found[1]):
                break
            end, named = found.end(), not found[2].isupper() and not _TITLE.fullmatch(found[2])
            if named:
                names.add(found[2])
    return names


def _reworded(case: Prepared, wording: Mapping[str, str]) -> Prepared:
    # Few of the words are in any one case, and `re` tries every alternative at every word.
    text = case.text
    present = [re.escape(words) for words in sorted(wording, key=len, reverse=True) if words in text]
    if not present:
        return case
    pattern = re.compile(rf"\b(?:{'|'.join(present)})\b")
    sentences = [pattern.sub(lambda found: wording[found[0]], sentence) for sentence in case.sentences]
    return replace(case, sentences=sentences)


def _changes(
    predictor: Predictor, places: Ints, scores: Floats, new: Sequence[Prepared]
) -> dict[str, Change]:
    if not new:
        return {}
    targets = predictor.manifest.targets
    before, after = (
        answers.probabilities(targets, one) for one in (scores, raw_scores(predictor.scorer, new))
    )
    was, now = answers.decide(targets, before), answers.decide(targets, after)
    return {
        name: Change(places, np.abs(after[name] - before[name]), (was[name] != now[name]).any(1))
        for name in was
    }
