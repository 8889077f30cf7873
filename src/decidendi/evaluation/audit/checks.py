"""The whole audit, and the quick part of it that training runs."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from decidendi.corpora.corpus import Case, Track
from decidendi.corpora.loading import CorpusSource, load_corpus
from decidendi.corpora.options import CorpusOptions
from decidendi.corpora.years import is_dated
from decidendi.courts.preparation import prepare
from decidendi.courts.registry import get_court
from decidendi.documents.columns import USUAL_COLUMNS, Columns
from decidendi.errors import DecidendiError
from decidendi.evaluation.audit import leaks, shortcuts
from decidendi.evaluation.audit.contradictions import contradictions, stated_labels
from decidendi.evaluation.audit.findings import Audit, Finding
from decidendi.evaluation.audit.questions import questions_of
from decidendi.evaluation.audit.shift import periods, shifts
from decidendi.evaluation.audit.traits import Traits
from decidendi.runtime.arrays import Bools

MOST_FOR_PHRASES = 20_000
"""Telling phrases are sought in a sample of this many cases, since each case's phrases stay in memory."""
MOST_FOR_QUICK = 2_000
_FEWEST_HELD_OUT = 20
_QUOTED_RULINGS = 0.05
"""So many cases of a clean corpus may quote another court's ruling."""


def audit(
    corpus: CorpusSource,
    *,
    labels: str | Sequence[str] = (),
    court: str | None = None,
    columns: Columns = USUAL_COLUMNS,
    track: Track = iter,
) -> Audit:
    """Look for shortcuts, ruling language, duplicates, wrong labels and shift.

    The corpus is audited as published: all its cases, with its own labels and its text as it stands. With
    `court`, the text is audited as a model of that court would read it.
    """
    if court:
        get_court(court)
    names = (labels,) if isinstance(labels, str) else tuple(labels)
    loaded = load_corpus(
        corpus, CorpusOptions(labels=names, text_column=columns.text, id_column=columns.id, task="published")
    )
    cases = loaded.cases
    if not cases:
        raise DecidendiError(f"{loaded.name}: has no cases")

    def read(index: int) -> str:
        return prepare(cases[index].document, court).text if court else cases[index].read_text()

    sampled = _sample(len(cases), MOST_FOR_PHRASES)
    traits = [_traits(case, court, bool(sampled[index])) for index, case in enumerate(track(cases))]
    questions = list(questions_of(cases))
    train, held_out = _division(cases)
    tried = [
        *shortcuts.surface_shortcuts(traits, read),
        shortcuts.phrase_shortcut(traits, read),
        *shortcuts.metadata_shortcuts(cases),
    ]
    trials, findings = shortcuts.try_shortcuts(tried, questions, train, [case.id for case in cases])
    stated = list(map(stated_labels, cases, traits))
    years = [case.year for case in cases] if is_dated(cases) else [one.year for one in traits]
    findings += [
        *leaks.ruling_language(cases, traits),
        *leaks.duplicates(cases, traits),
        *contradictions(cases, stated),
        *shifts(cases, questions, [one.words for one in traits], years),
    ]
    untried = {name for case in cases for name in case.gold} - {trial.target for trial in trials}
    skipped = [f"shortcuts for {name}: too few cases with and without a label" for name in sorted(untried)]
    if not any(stated):
        skipped.append("labels against conclusions: no `conclusion` column, and no ruling read with --court")
    if len(periods(years)) < 2:
        skipped.append("shift over time: the cases have no years, or all the same one")
    return Audit(loaded.name, len(cases), held_out, tuple(findings), tuple(trials), tuple(skipped))


def quick_checks(cases: Sequence[Case], read: Callable[[int], str]) -> list[Finding]:
    """Shortcuts, ruling language and wrong labels in a sample of the cases that a model is to learn from.

    `read` gives the text that the model reads of a case, by its index.
    """
    indexes = np.flatnonzero(_sample(len(cases), MOST_FOR_QUICK)).tolist()
    cases = [replace(cases[index], published=None, split="train") for index in indexes]
    traits = [Traits.of(read(index), phrases=False) for index in indexes]
    tried = list(shortcuts.surface_shortcuts(traits, lambda index: read(indexes[index])))
    # An opening that tells a case's subject rightly tells its articles, so only single labels are tried.
    multi = {name for case in cases for name, label in case.labels.items() if isinstance(label, tuple)}
    questions = [question for question in questions_of(cases) if question.target not in multi]
    _, findings = shortcuts.try_shortcuts(tried, questions, _division(cases)[0], [case.id for case in cases])
    findings += [f for f in leaks.ruling_language(cases, traits) if f.figures["share"] > _QUOTED_RULINGS]
    return [*findings, *contradictions(cases, list(map(stated_labels, cases, traits)))]


def _traits(case: Case, court: str | None, phrases: bool) -> Traits:
    if not court:
        return Traits.of(case.read_text(), phrases=phrases)
    prepared = prepare(case.document, court)
    return Traits.of(prepared.text, phrases=phrases, stated=prepared.stated)


def _sample(count: int, most: int) -> Bools:
    return np.random.default_rng(0).permutation(count) < most


def _division(cases: Sequence[Case]) -> tuple[Bools, str]:
    """Which cases shortcuts are fitted on, and the others in words."""
    train = np.array([case.split == "train" for case in cases])
    if min(train.sum(), (~train).sum()) < _FEWEST_HELD_OUT:
        return _sample(len(cases), round(len(cases) * 0.6)), "a random 40% of the cases"
    return train, " and ".join(sorted({case.split for case in cases} - {"train"}))
