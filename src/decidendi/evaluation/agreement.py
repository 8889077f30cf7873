"""How far a choice of sentences agrees with what people chose."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence

from decidendi.corpora.rationales import line_starts
from decidendi.evaluation.overlap import Excerpt, agreement

RANDOM, OPENING, TAIL = "random", "opening", "tail"
COURT = "the court"

Figures = dict[str, float]


def with_experts(texts: Mapping[str, str], experts: Mapping[str, str]) -> dict[str, dict[str, Figures]]:
    """By text, then by expert."""
    references = {expert: Excerpt(text) for expert, text in experts.items()}
    excerpts = {name: Excerpt(text) for name, text in texts.items()}
    return {
        name: {expert: agreement(excerpt, reference) for expert, reference in references.items()}
        for name, excerpt in excerpts.items()
    }


def with_citations(
    text: str, rankings: Mapping[str, Sequence[int]], cited: frozenset[int]
) -> dict[str, dict[str, Figures]]:
    """R-precision of the lines of `text`, ranked by the first of a ranking's offsets that each one holds.

    The baselines rank the lines themselves, and that of random lines is its expectation.
    """
    starts = line_starts(text)
    lines = [n for n, line in enumerate(text.split("\n")) if line.strip()]
    found = {
        name: r_precision((bisect_right(starts, offset) - 1 for offset in offsets), cited)
        for name, offsets in rankings.items()
    }
    found[RANDOM] = len(cited.intersection(lines)) / len(lines)
    found[OPENING], found[TAIL] = r_precision(lines, cited), r_precision(reversed(lines), cited)
    return {name: {COURT: {"r_precision": value}} for name, value in found.items()}


def r_precision(ranking: Iterable[int], relevant: frozenset[int]) -> float:
    """The share of the R relevant items that are among the first R distinct ones."""
    return len(relevant.intersection(list(dict.fromkeys(ranking))[: len(relevant)])) / len(relevant)
