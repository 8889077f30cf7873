"""Labels and lengths that change over the years, or between the splits."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy import stats

from decidendi.corpora.corpus import Case
from decidendi.evaluation.audit.findings import Example, Finding
from decidendi.evaluation.audit.questions import ERROR_RATE, Question
from decidendi.runtime.arrays import Bools

LEAST_GAP = 0.1
"""Between the highest and the lowest share of cases with a label."""
LEAST_RATIO = 1.5
"""Between the longest and the shortest median length."""
_PERIODS = 5
_FEWEST_CASES = 20
_REMEDIES = {
    "over time": "Test on cases later than those trained on, and validate on the latest years of the rest: "
    "a random split hides this. Expect probabilities to need calibrating again.",
    "between splits": "Compare figures with the base rate of their own split. If the splits are not meant "
    "to differ, draw them again.",
}


def periods(years: Sequence[int | None]) -> dict[str, Bools]:
    """Up to five runs of years that hold about as many cases each."""
    known = np.array([year or 0 for year in years])
    if not known.any():
        return {}
    tops = np.unique(np.quantile(known[known > 0], np.linspace(0, 1, _PERIODS + 1)[1:], method="lower"))
    members = [(known > low) & (known <= top) for low, top in zip([0, *tops[:-1]], tops, strict=True)]
    spans = [dict.fromkeys(map(str, (known[cases].min(), known[cases].max()))) for cases in members]
    return {" to ".join(span): cases for span, cases in zip(spans, members, strict=True)}


def shifts(
    cases: Sequence[Case], questions: Sequence[Question], words: Sequence[int], years: Sequence[int | None]
) -> Iterator[Finding]:
    splits = np.array([case.split for case in cases])
    divisions = {
        "over time": periods(years),
        "between splits": {name: splits == name for name in ("train", "dev", "test")},
    }
    level, ids = ERROR_RATE / (len(divisions) * (len(questions) + 1)), [case.id for case in cases]
    for way, groups in divisions.items():
        largest: dict[str, Finding] = {}
        found = [(q.target, _label_shift(q, way, _large(groups, q.known), level, ids)) for q in questions]
        for target, finding in found:
            if finding and (target not in largest or finding.figures["gap"] > largest[target].figures["gap"]):
                largest[target] = finding
        yield from largest.values()
        yield from _length_shift(words, way, _large(groups, np.ones(len(cases), bool)), level, ids)


def _large(groups: Mapping[str, Bools], known: Bools) -> dict[str, Bools]:
    return {name: cases & known for name, cases in groups.items() if (cases & known).sum() >= _FEWEST_CASES}


def _label_shift(
    question: Question, way: str, groups: Mapping[str, Bools], level: float, ids: Sequence[str]
) -> Finding | None:
    rates = {name: float(question.gold[cases].mean()) for name, cases in groups.items()}
    low, high = min(rates.values(), default=0), max(rates.values(), default=0)
    if high - low < LEAST_GAP:
        return None
    table = [[(cases & side).sum() for side in (question.gold, ~question.gold)] for cases in groups.values()]
    if stats.chi2_contingency(table).pvalue >= level:
        return None
    examples = (
        Example(_first(cases & question.gold, ids), f"{name}: {rates[name]:.0%} of {cases.sum():,} cases")
        for name, cases in groups.items()
    )
    summary = f"The share of cases with {question.name} runs from {low:.0%} to {high:.0%} {way}."
    figures = {"gap": round(high - low, 4), **{name: round(rate, 4) for name, rate in rates.items()}}
    return Finding("shift", f"{question.target} {way}", summary, figures, tuple(examples), _REMEDIES[way])


def _length_shift(
    words: Sequence[int], way: str, groups: Mapping[str, Bools], level: float, ids: Sequence[str]
) -> Iterator[Finding]:
    lengths = {name: np.array(words)[cases] for name, cases in groups.items()}
    medians = {name: max(round(float(np.median(group))), 1) for name, group in lengths.items()}
    low, high = min(medians.values(), default=1), max(medians.values(), default=1)
    if high >= LEAST_RATIO * low and stats.kruskal(*lengths.values()).pvalue < level:
        examples = (Example(_first(groups[name], ids), f"{name}: {n:,} words") for name, n in medians.items())
        summary = f"The median length runs from {low:,} to {high:,} words {way}."
        figures = {"ratio": round(high / low, 2), **medians}
        yield Finding("shift", f"length {way}", summary, figures, tuple(examples), _REMEDIES[way])


def _first(cases: Bools, ids: Sequence[str]) -> tuple[str, ...]:
    return tuple(ids[index] for index in np.flatnonzero(cases)[:1])
