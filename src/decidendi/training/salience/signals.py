"""What salience is learnt from: the sentences that headnotes repeat, and the paragraphs that courts cite."""

import re
from dataclasses import dataclass

import numpy as np

from decidendi.corpora.rationales import line_starts
from decidendi.courts.preparation import Prepared
from decidendi.documents.paragraphs import find_references
from decidendi.evaluation.overlap import plain_pairs
from decidendi.explain.salience_features import Wording
from decidendi.runtime.arrays import Floats

_ABOVE = re.compile(r"\s{1,20}above")
_RUN = re.compile(r"([0-9]+)(?:\s*(?:[-‐‑–—]|to)\s*([0-9]+))?")
_LONGEST_RUN = 8
"""A reference to more paragraphs than this points to a whole section, and singles nothing out."""
_SPACE_OR_HYPHEN = {"&#xa0;": " ", "&#x2011;": "-"}


@dataclass(frozen=True)
class Marked:
    """A case, and how salient each of its sentences proved, from 0 to 1."""

    wording: Wording
    marks: Floats


def repeated(prepared: Prepared, headnote: str) -> Floats:
    """The share of each sentence's pairs of words that the headnote has too."""
    known, pairs = plain_pairs(headnote), map(plain_pairs, prepared.sentences)
    return np.array([sum(pair in known for pair in own) / max(len(own), 1) for own in pairs])


def on_lines(prepared: Prepared, lines: frozenset[int]) -> Floats:
    starts = [start for start, _ in prepared.spans]
    line = np.searchsorted(line_starts(prepared.document.text), starts, side="right") - 1
    return np.isin(line, list(lines)).astype(float)


def cited_by_reasoning(prepared: Prepared) -> Floats:
    """1 for the sentences of each paragraph that the judgment's own reasoning refers to as "above"."""
    text = prepared.document.text
    reasoning = " ".join(text[s.start : s.end] for s in prepared.removed if s.reason == "reasoning")
    for entity, character in _SPACE_OR_HYPHEN.items():
        reasoning = reasoning.replace(entity, character)
    cited: set[int] = set()
    for start, end in find_references(reasoning) if prepared.numbered else ():
        if _ABOVE.match(reasoning, end):
            for first, last in _RUN.findall(reasoning, start, end):
                # "120-25" stops at 125.
                last = first[: max(len(first) - len(last), 0)] + last
                if int(last) - int(first) < _LONGEST_RUN:
                    cited.update(range(int(first), int(last) + 1))
    return np.array([prepared.paragraph_at(start) in cited for start, _ in prepared.spans], dtype=float)
