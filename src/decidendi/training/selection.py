"""A corpus becomes prepared training and validation cases, with no copy of an evaluation case among them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from decidendi.corpora.corpus import Corpus
from decidendi.courts.preparation import Prepared
from decidendi.errors import DecidendiError
from decidendi.evaluation.audit.checks import quick_checks
from decidendi.evaluation.audit.findings import Finding
from decidendi.runtime.manifest import Target
from decidendi.training.config import Config
from decidendi.training.copies import Copies
from decidendi.training.examples import Examples
from decidendi.training.holdout import hold_out
from decidendi.training.preparations import Preparations
from decidendi.training.progress import Progress
from decidendi.training.shelf import Shelf
from decidendi.training.story import story_alone
from decidendi.training.targets import find_targets

FEWEST_CASES = 10


@dataclass(frozen=True)
class Selection:
    targets: tuple[Target, ...]
    train: Examples
    validation: Examples
    both: Examples
    trained_on: set[int]
    """Fingerprints of the cases that `evaluate` must leave out."""
    left_out: Counter[str]
    """How many cases were not used, by reason."""
    validation_prints: Sequence[Sequence[int]] = ()
    """Each validation case's fingerprints."""
    findings: Sequence[Finding] = ()
    """Of the audit's quick checks."""

    def having_learnt(self, rows: set[int]) -> "Selection":
        """Once a recipe has learnt from these validation cases, they count as training cases."""
        if not rows:
            return self
        rest = [row for row in range(len(self.validation)) if row not in rows]
        return replace(
            self,
            validation=self.validation.take(rest),
            validation_prints=[self.validation_prints[row] for row in rest],
            trained_on=self.trained_on.union(*(self.validation_prints[row] for row in rows)),
        )


def select(
    corpus: Corpus, config: Config, progress: Progress, shared: Preparations | None = None
) -> Selection:
    prepared = shared or Preparations()
    places = [
        prepared.place_of(case, config.court, config.keep_numbers)
        for case in progress.track(corpus.cases, "Preparing cases")
    ]
    shelf, prints = prepared.shelf.take(places), [prepared.fingerprints[place] for place in places]
    # A test case is read only to keep its copies out of training.
    reserved = {
        key for case, keys in zip(corpus.cases, prints, strict=True) if case.split == "test" for key in keys
    }
    copies = Copies(corpus.cases, [prepared.sketches[place] for place in places])
    near_test = copies.of({index for index, case in enumerate(corpus.cases) if case.split == "test"})
    left_out: Counter[str] = Counter()
    usable = []
    for index, case in enumerate(corpus.cases):
        if case.split not in ("train", "dev"):
            continue
        if not case.labels:
            left_out["no label"] += 1
        elif prepared.empty[places[index]]:
            left_out["no text"] += 1
        elif not reserved.isdisjoint(prints[index]):
            left_out["the same as a test case"] += 1
        elif index in near_test:
            left_out["nearly the same as a test case"] += 1
        else:
            usable.append(index)
    if len(usable) < FEWEST_CASES:
        reasons = "".join(f"; {count} left out: {reason}" for reason, count in left_out.items())
        raise DecidendiError(
            f"{corpus.name}: {len(usable)} cases to train on, and at least {FEWEST_CASES} are needed{reasons}"
        )

    cases = [corpus.cases[index] for index in usable]
    held = hold_out(cases, config)
    held_prints = {key for row in held for key in prints[usable[row]]}
    rest = [row for row in range(len(cases)) if row not in held]
    # Copies would flatter the validation figures. Where most are copies, the corpus is a set of templates.
    learnt = [row for row in rest if held_prints.isdisjoint(prints[usable[row]])]
    if len(learnt) < len(rest) / 2:
        learnt = rest
    if not learnt:
        raise DecidendiError(f"{corpus.name}: no case is left to train on: all are held out for validation")
    left_out["the same as a validation case"] = len(rest) - len(learnt)
    near_held = copies.of({usable[row] for row in held}, among={usable[row] for row in learnt})
    learnt = [row for row in learnt if usable[row] not in near_held]
    left_out["nearly the same as a validation case"] = len(near_held)
    findings = quick_checks(cases, lambda row: shelf[usable[row]].text)

    targets = find_targets(cases, config.targets)
    examples = Examples.of(cases, _as_read(shelf.take(usable), config), targets)
    both = sorted([*learnt, *held])
    # The corpus's own dev split stays open to `evaluate`, unless its cases were learnt from too.
    seen = [row for row in both if config.validation.refit or row not in held or cases[row].split != "dev"]
    # A near copy of a validation case was not learnt from, and is no more a fair test than that case is.
    seen_places = near_held.union(usable[row] for row in seen)
    return Selection(
        targets,
        examples.take(learnt),
        examples.take(sorted(held)),
        examples.take(both),
        {key for index in seen_places for key in prints[index]},
        +left_out,
        [prints[usable[row]] for row in sorted(held)],
        findings,
    )


def _as_read(cases: Shelf[Prepared], config: Config) -> Shelf[Prepared]:
    if not config.without_law:
        return cases
    if config.court is None:
        raise DecidendiError("config: without_law needs a court, which tells where the law begins")
    return cases.map(("story", config.court), partial(story_alone, court=config.court))
