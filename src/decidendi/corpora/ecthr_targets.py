"""The targets that every corpus of ECtHR cases shares."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from decidendi.corpora.options import CorpusOptions
from decidendi.courts.ecthr.articles import SUBSTANTIVE, sort_key
from decidendi.errors import DecidendiError

TARGETS = ("outcome", "violated", "at_issue")
OUTCOMES = ("no violation", "violation")


def chosen_targets(path: Path, options: CorpusOptions, present: Sequence[str] = TARGETS) -> tuple[str, ...]:
    if unknown := [target for target in options.labels if target not in present]:
        raise DecidendiError(f"{path}: no target {unknown[0]!r}; this corpus has {', '.join(present)}")
    return tuple(options.labels or present)


def outcome_of(violated: Iterable[str]) -> str:
    return OUTCOMES[any(violated)]


def substantive(articles: Iterable[str]) -> tuple[str, ...]:
    """Those that guarantee a right, in the Convention's order."""
    return tuple(sorted(SUBSTANTIVE.intersection(articles), key=sort_key))
