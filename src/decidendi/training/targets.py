"""The questions that a corpus's labels ask."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from decidendi.corpora.corpus import Case
from decidendi.errors import DecidendiError
from decidendi.runtime.manifest import Target, TargetRules
from decidendi.training.examples import labels_of

MOST_LABELS = 1000


def find_targets(cases: Sequence[Case], rules: Mapping[str, TargetRules]) -> tuple[Target, ...]:
    """The outcome, since `explain` speaks to the first target, then the rest in the fullest case's order."""
    fullest_first = sorted(cases, key=lambda case: -len(case.labels))
    names = list(dict.fromkeys(name for case in fullest_first for name in case.labels))
    names.sort(key=lambda name: name.casefold() != "outcome")
    targets = {name: _target(name, cases, rules.get(name, TargetRules())) for name in names}
    check_names(tuple(targets.values()), "targets", rules)
    for target in targets.values():
        _check_links(target, targets)
    return tuple(targets.values())


def check_names(targets: Sequence[Target], key: str, names: Iterable[str]) -> None:
    """`names` are those that the config gives under `key`, a table by target."""
    known = [target.name for target in targets]
    for name in names:
        if name not in known:
            raise DecidendiError(f"config: {key}.{name}: the corpus has only {', '.join(known)}")


def _target(name: str, cases: Sequence[Case], rules: TargetRules) -> Target:
    cases = [case for case in cases if name in case.labels]
    counts = Counter(label for case in cases for label in labels_of(case, name))
    multi = any(not isinstance(case.labels[name], str) for case in cases)
    if len(counts) < (1 if multi else 2):
        raise DecidendiError(
            f"target {name!r}: every training case has the same label, so nothing can be learnt"
        )
    if not multi and max(counts.values()) == 1:
        raise DecidendiError(f"target {name!r}: no two cases have the same label, so nothing can be learnt")
    if len(counts) > MOST_LABELS:
        raise DecidendiError(
            f"target {name!r}: {len(counts):,} different labels, and the limit is {MOST_LABELS:,}"
        )
    labels = tuple(sorted(counts, key=_natural_order))
    return Target(
        **rules.model_dump(),
        name=name,
        kind="multi" if multi else "single",
        labels=labels,
        base_rates=tuple(round(counts[label] / len(cases), 5) for label in labels),
        biases=(0.0,) * len(labels),
        never_empty=multi and sum(not case.labels[name] for case in cases) <= 0.01 * len(cases),
    )


def _natural_order(label: str) -> list[str]:
    """Article 2 before Article 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", label)]


def _check_links(target: Target, targets: Mapping[str, Target]) -> None:
    where = f"config: targets.{target.name}"
    if (target.within or target.details) and target.kind != "multi":
        raise DecidendiError(f"{where}: only a multi-label target takes `within` or `details`")
    if target.within:
        outer = targets.get(target.within)
        if not outer or outer.kind != "multi" or outer.within or not set(target.labels) <= set(outer.labels):
            raise DecidendiError(
                f"{where}.within: must name another multi-label target that has all its labels"
            )
    if target.details:
        whole = targets.get(target.details[0])
        if not whole or whole.kind != "single" or target.details[1] not in whole.labels:
            raise DecidendiError(f"{where}.details: must name a single-label target and one of its labels")
