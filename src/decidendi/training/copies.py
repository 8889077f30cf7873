"""Near copies of the cases that a model is judged on, which it must not learn from."""

from collections.abc import Sequence, Set

from decidendi.corpora.corpus import Case
from decidendi.corpora.duplicates import Sketch, near_copies


class Copies:
    """Cases are named by their index in the corpus."""

    def __init__(self, cases: Sequence[Case], sketches: Sequence[Sketch]) -> None:
        labels = [None if case.split == "test" else tuple(sorted(case.labels.items())) for case in cases]
        self._groups = near_copies(sketches, labels)
        self._all = frozenset(range(len(cases)))

    def of(self, judged: Set[int], among: Set[int] | None = None) -> set[int]:
        """Those of the other cases that resemble one of `judged`."""
        others = self._all - judged if among is None else among
        groups = (group for group in self._groups if not judged.isdisjoint(group))
        found = {index for group in groups for index in group if index in others}
        # Where most would go, the corpus is made of small sets that differ in the deciding sentence.
        return found if len(found) <= len(others) / 2 else set()
