"""Models that see a single thing about a case: one value, or a few of its words."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy import sparse

from decidendi.evaluation.audit.traits import TERM_BITS, Terms, spell_term
from decidendi.runtime.arrays import Bools, Floats

_BINS = 12
_PRIOR_CASES = 2
_FEWEST_CASES = 3
_RAREST_TERM = 0.005
_SHORTLIST = 200
_SPELT_FROM = 7
_LONGEST_DETAIL = 40

Groups = list[tuple[str, Bools]]
"""Sets of cases that a clue tells apart, each with its description."""


@dataclass(frozen=True)
class Fitted:
    scores: Floats
    groups: Callable[[], Groups]
    """The most telling first. Worked out only for a shortcut that is reported."""


class Clue(Protocol):
    def fit(self, train: Bools, gold: Bools) -> Fitted:
        """Scores for every case, from the labels of those in `train` alone."""


class Values:
    """Scores a case by how often training cases of the same value have the label."""

    def __init__(self, values: Sequence[str]) -> None:
        places: dict[str, int] = {}
        self._codes = np.array([places.setdefault(value, len(places)) for value in values])
        self._names = [value[:_LONGEST_DETAIL] or "none" for value in places]

    @classmethod
    def of_numbers(cls, numbers: Sequence[float | None]) -> "Values":
        """In ranges that hold about as many cases each."""
        known = np.sort([number for number in numbers if number is not None])
        if not len(known):
            return cls([""] * len(numbers))
        tops = np.unique(known[np.arange(1, _BINS + 1) * len(known) // _BINS - 1])
        tops = np.unique(known) if len(np.unique(known)) <= _BINS else tops
        lows = known[np.concatenate([[0], np.searchsorted(known, tops[:-1], side="right")])]
        names = [
            f"{low:.10g}" if low == top else f"{low:.10g} to {top:.10g}"
            for low, top in zip(lows, tops, strict=True)
        ]
        return cls(["" if number is None else names[np.searchsorted(tops, number)] for number in numbers])

    def fit(self, train: Bools, gold: Bools) -> Fitted:
        base = gold[train].mean()
        counts = np.bincount(self._codes[train], minlength=len(self._names))
        hits = np.bincount(self._codes[train & gold], minlength=len(self._names))
        rates = (hits + _PRIOR_CASES * base) / (counts + _PRIOR_CASES)
        telling = np.argsort(-counts * (rates - base) ** 2, kind="stable")[:_BINS]
        return Fitted(rates[self._codes], lambda: [(self._names[at], self._codes == at) for at in telling])


class Phrases:
    """A least-squares fit on a few words and word pairs, each chosen for what the earlier ones leave."""

    def __init__(self, terms: Sequence[Terms | None], words: Callable[[int], list[bytes]], most: int) -> None:
        """`words` reads a case's words again, by its index, to spell a term out."""
        self._words, self._most = words, most
        rows = [np.empty(0, np.uint32) if row is None else row for row in terms]
        counts = np.zeros(2**TERM_BITS, np.int32)
        for row in rows:
            counts[row] += 1
        common = counts >= max(_FEWEST_CASES, _RAREST_TERM * len(rows))
        self._terms = np.flatnonzero(common)
        columns = np.cumsum(common, dtype=np.int32) - 1
        kept = [columns[row[common[row]]] for row in rows]
        starts = np.cumsum([0, *map(len, kept)])
        marks = (np.ones(starts[-1], np.float32), np.concatenate(kept), starts)
        self._marks = sparse.csr_array(marks, shape=(len(rows), len(self._terms))).tocsc()

    def fit(self, train: Bools, gold: Bools) -> Fitted:
        residual = gold[train] - gold[train].mean()
        counts = train.astype(np.float32) @ self._marks
        excess = np.where(train, gold - gold[train].mean(), 0).astype(np.float32) @ self._marks
        strength = excess**2 / (counts * (1 - counts / train.sum()) + 1)
        shortlist = np.argsort(-strength, kind="stable")[:_SHORTLIST]
        marks = self._marks[:, shortlist].toarray()
        centred = marks - marks[train].mean(0)
        left, chosen = centred[train], []
        for _ in range(min(self._most, len(shortlist))):
            # What is left of each term once the chosen ones are accounted for. The 1 holds rare terms back.
            gains = (residual.astype(np.float32) @ left) ** 2 / (np.einsum("ij,ij->j", left, left) + 1)
            if gains.max() < 0.01 * (residual @ residual) or not gains.any():
                break
            chosen.append(int(gains.argmax()))
            direction = left[:, chosen[-1]] / np.linalg.norm(left[:, chosen[-1]])
            left -= np.outer(direction, direction @ left)
        weights = np.linalg.lstsq(centred[train][:, chosen], residual, rcond=None)[0]
        present = {int(self._terms[shortlist[column]]): marks[:, column] > 0 for column in chosen}
        return Fitted(
            (centred[:, chosen] * weights).sum(1),
            lambda: [(f'"{self._spell(term, cases)}"', cases) for term, cases in present.items()],
        )

    def _spell(self, term: int, cases: Bools) -> str:
        # Rare phrases share the index of a common one, so several cases vote.
        votes = Counter(
            spell_term(term, self._words(i)) for i in np.flatnonzero(cases)[:_SPELT_FROM].tolist()
        )
        return (votes.most_common(1)[0][0] or "")[:_LONGEST_DETAIL]
