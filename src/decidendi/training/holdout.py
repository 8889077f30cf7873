"""Which cases are learnt from, and which are held out to make choices on."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from decidendi.corpora.corpus import Case
from decidendi.errors import DecidendiError
from decidendi.training.config import Config

_FEWEST_HELD_OUT = 4
# Below this, the latest cases are too few and too alike to stand for the rest.
_FEWEST_FOR_LATEST = 1000


def hold_out(cases: Sequence[Case], config: Config) -> set[int]:
    """The indexes of the validation cases among those of train and dev."""
    validation, seed = config.validation, config.seed
    dev = {index for index, case in enumerate(cases) if case.split == "dev"}
    dated = all(case.year is not None for case in cases) and len({case.year for case in cases}) > 1
    way = validation.cases
    if way == "auto":
        # Validation stands in for the test split, so it is drawn in the same way.
        by_date = dated and len(cases) >= _FEWEST_FOR_LATEST and config.corpus.split != "random"
        way = "dev" if dev else "latest" if by_date else "random"
    if way == "dev":
        if not dev:
            raise DecidendiError("config: validation.cases is `dev`, and the corpus has no dev split")
        return dev
    order: list[int] = np.random.default_rng(seed).permutation(len(cases)).tolist()
    count = max(_FEWEST_HELD_OUT, round(validation.share * len(cases)))
    if way in ("latest", "recent"):
        if not dated:
            raise DecidendiError(f"config: validation.cases is `{way}`, and the cases do not all have a year")
        newest_first = sorted(order, key=lambda index: cases[index].year or 0)[::-1]
        return set(newest_first[:: 2 if way == "recent" else 1][:count])
    return _stratified(cases, order, count)


def _stratified(cases: Sequence[Case], order: list[int], count: int) -> set[int]:
    """Every so-many-th case of those sorted by label, so that each label gets its share."""
    groups = defaultdict(list)
    for index in order:
        groups[tuple(sorted(cases[index].labels.items()))].append(index)
    by_label = [index for group in groups.values() for index in group]
    return {by_label[int((step + 0.5) * len(cases) / count)] for step in range(count)}
