"""Dividing a corpus afresh, at random or by date, and cutting it down to a sample."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from hashlib import blake2b
from itertools import accumulate

from decidendi.corpora.corpus import Case, Corpus
from decidendi.corpora.options import CorpusOptions, Division
from decidendi.errors import DecidendiError

_POOLED = ("train", "dev", "test")


def divide(corpus: Corpus, options: CorpusOptions) -> Corpus:
    """The same texts and options give the same division, in any order of rows and on any machine."""
    division = options.division
    if not division.changes_anything or corpus.division.same_way(division):
        return corpus
    texts = [_digest("".join(case.read_text().casefold().split())) for case in corpus.cases]
    digest = _digest("".join(sorted(texts)))
    # A model's split belongs to the corpus that it learnt from. A separate test file is scored whole.
    if division.digest not in ("", digest):
        return corpus
    draws = [_digest(f"{division.seed} {text}") for text in texts]
    cases = list(corpus.cases)
    if division.split != "official":
        pooled = [index for index, case in enumerate(cases) if case.split in _POOLED]
        ranks: Sequence[str | int] = (
            _first_years(corpus, pooled, texts) if division.split == "date" else draws
        )
        first_test = _cut([ranks[index] for index in pooled], division, corpus.name)
        for index in pooled:
            is_test = ranks[index] >= first_test  # type: ignore[operator]
            cases[index] = replace(cases[index], split="test" if is_test else "train")
    if division.sample:
        cases = _sample(cases, draws, division.sample)
    return replace(corpus, cases=tuple(cases), division=division.model_copy(update={"digest": digest}))


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def _first_years(corpus: Corpus, pooled: Sequence[int], texts: Sequence[str]) -> list[int]:
    """For each case, the year of the earliest copy of its text."""
    first: dict[str, int] = {}
    for index in pooled:
        case = corpus.cases[index]
        if case.year is None:
            raise DecidendiError(
                f"{corpus.name}: a split by date needs a year or date for every case, and {case.id} has none"
            )
        first[texts[index]] = min(case.year, first.get(texts[index], case.year))
    return [first.get(text, 0) for text in texts]


def _cut(ranks: Sequence[str | int], division: Division, name: str) -> str | int:
    """The lowest rank of the test split. Cases of one rank, a year or a text, are never parted."""
    counts = Counter(ranks)
    falling = sorted(counts, reverse=True)[:-1]
    if not falling:
        alike = "year" if division.split == "date" else "text"
        raise DecidendiError(f"{name}: cannot be split: every case has the same {alike}")
    sizes = dict(zip(falling, accumulate(counts[rank] for rank in falling), strict=True))
    return min(falling, key=lambda rank: abs(sizes[rank] - division.test_share * len(ranks)))


def _sample(cases: Sequence[Case], draws: Sequence[str], size: int) -> list[Case]:
    """A larger sample holds every smaller one."""
    by_split = defaultdict(list)
    for index in sorted(range(len(cases)), key=lambda index: (draws[index], cases[index].id)):
        by_split[cases[index].split].append(index)
    return [cases[index] for index in sorted(i for indexes in by_split.values() for i in indexes[:size])]
