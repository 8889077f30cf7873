"""How well things that should not decide a case predict its labels."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from decidendi.corpora.corpus import Case
from decidendi.corpora.word_hashes import hash_words, split_words
from decidendi.evaluation import metrics
from decidendi.evaluation.audit.clues import Clue, Fitted, Phrases, Values
from decidendi.evaluation.audit.findings import MOST_EXAMPLES, Example, Finding, Trial
from decidendi.evaluation.audit.questions import ERROR_RATE, Question
from decidendi.evaluation.audit.traits import OPENING_WORDS, Traits, terms_of, words_of
from decidendi.runtime.arrays import Bools, Floats

LEAST_AUC = 0.6
"""In a large corpus nearly anything beats chance. Below this it is too weak to matter."""
FEWEST_OF_EACH = 5
_MOST_PHRASES = 5
_MOST_VALUES = 100


@dataclass(frozen=True)
class Shortcut:
    name: str
    clue: Clue
    remedy: str
    seen: Bools | None = None
    """The cases that it was taken from, where that is not all of them."""


def surface_shortcuts(traits: Sequence[Traits], read: Callable[[int], str]) -> Iterator[Shortcut]:
    yield Shortcut(
        "first paragraph number",
        Values.of_numbers([one.first_number or None for one in traits]),
        "Remove paragraph numbers. `train` does so unless keep_numbers is set; other tools will not.",
    )
    yield Shortcut(
        "length",
        Values.of_numbers([one.words for one in traits]),
        "Report this figure as the baseline to beat, and compare models within bands of length. "
        "Check that the text was cut in the same way for every label.",
    )
    yield Shortcut(
        "opening sentences",
        Phrases([one.opening for one in traits], lambda i: words_of(read(i))[:OPENING_WORDS], _MOST_PHRASES),
        "If these words are a formula of one kind of document, train and score on one kind alone, such as "
        "judgments without decisions. If they state facts of the case, they are evidence.",
    )


def phrase_shortcut(traits: Sequence[Traits], read: Callable[[int], str]) -> Shortcut:
    return Shortcut(
        "telling phrases",
        Phrases([one.phrases for one in traits], lambda index: words_of(read(index)), _MOST_PHRASES),
        "Read the phrases in their cases. Cut any that was written because of the result. One that names "
        "the subject of the case is evidence, and its figure is a baseline.",
        np.array([one.phrases is not None for one in traits]),
    )


def metadata_shortcuts(cases: Sequence[Case]) -> Iterator[Shortcut]:
    for column in dict.fromkeys(name for case in cases for name in case.metadata):
        yield Shortcut(
            f"column {column}",
            _column_clue([case.metadata.get(column, "") for case in cases]),
            "Give it to no model unless it is known before the case is decided. The text may betray it "
            "too: score each of its values apart, with `evaluate --by`.",
        )
    if "year" not in cases[0].metadata and any(case.year for case in cases):
        yield Shortcut(
            "year",
            Values.of_numbers([case.year for case in cases]),
            "Dates in the text carry it. Test on cases later than those trained on.",
        )


def _column_clue(cells: Sequence[str]) -> Clue:
    try:
        numbers = [float(cell) if cell else None for cell in cells]
        if all(math.isfinite(number or 0) for number in numbers):
            return Values.of_numbers(numbers)
    except ValueError:
        pass
    if len(set(cells)) <= min(_MOST_VALUES, len(cells) / 4):
        return Values(cells)
    terms = [terms_of(hash_words(split_words(cell))) for cell in cells]
    return Phrases(terms, lambda index: split_words(cells[index]), _MOST_PHRASES)


def try_shortcuts(
    shortcuts: Sequence[Shortcut], questions: Sequence[Question], train: Bools, ids: Sequence[str]
) -> tuple[list[Trial], list[Finding]]:
    """Fits on the cases in `train` and scores on the others. Each shortcut gives at most one finding."""
    trials, findings = [], []
    # Bonferroni's correction, for every shortcut tried on every label.
    level = ERROR_RATE / max(len(shortcuts) * len(questions), 1)
    for shortcut in shortcuts:
        best: dict[str, tuple[Trial, Question, Fitted]] = {}
        for question in questions:
            known = question.known if shortcut.seen is None else question.known & shortcut.seen
            parts, gold = (known & train, known & ~train), question.gold
            if min((part & side).sum() for part in parts for side in (gold, ~gold)) < FEWEST_OF_EACH:
                continue
            fitted = shortcut.clue.fit(parts[0], gold)
            trial = _trial(shortcut.name, question, fitted.scores, *parts, level)
            if question.target not in best or _rank(trial) > _rank(best[question.target][0]):
                best[question.target] = trial, question, fitted
        trials += [trial for trial, _, _ in best.values()]
        if flagged := [found for found in best.values() if found[0].flagged]:
            findings.append(_finding(shortcut, *flagged[0], ids))
    return trials, sorted(findings, key=lambda finding: -finding.figures["auc"])


def _rank(trial: Trial) -> tuple[bool, float]:
    return trial.flagged, trial.auc


def _trial(name: str, question: Question, scores: Floats, train: Bools, held: Bools, level: float) -> Trial:
    gold = question.gold[held]
    auc = float(metrics.auc_by_label(gold[:, None], scores[held, None])[0])
    # The Mann-Whitney test. Ties only shrink the variance, so leaving them out errs towards silence.
    deviation = math.sqrt((len(gold) + 1) / (12 * int(gold.sum()) * int((~gold).sum())))
    flagged = auc >= LEAST_AUC and bool(ndtr((0.5 - auc) / deviation) < level)
    cuts = np.unique(np.quantile(scores[train], np.linspace(0, 1, 41), method="lower"))
    cut = cuts[_macro_f1(question.gold[train], scores[train] > cuts[:, None]).argmax()]
    f1 = float(_macro_f1(gold, scores[held] > cut))
    return Trial(name, question.target, question.label, len(gold), round(auc, 4), round(f1, 4), flagged)


def _macro_f1(gold: Bools, predicted: Bools) -> Floats:
    yes, no = (
        metrics.Counts.of(*np.broadcast_arrays((gold == side)[:, None], (predicted == side)[..., None]))
        for side in (True, False)
    )
    return (yes.by_label()["f1"] + no.by_label()["f1"])[..., 0] / 2


def _finding(
    shortcut: Shortcut, trial: Trial, question: Question, fit: Fitted, ids: Sequence[str]
) -> Finding:
    base = question.gold[question.known].mean()
    examples = []
    for description, members in fit.groups()[:_MOST_PHRASES]:
        if (cases := members & question.known).any():
            rate = question.gold[cases].mean()
            typical = np.flatnonzero(cases & (question.gold == (rate > base)))[: MOST_EXAMPLES - 1]
            detail = f"{description}: {rate:.0%} of {cases.sum():,} cases have the label"
            examples.append(Example(tuple(ids[index] for index in typical), detail))
    return Finding(
        "shortcut",
        shortcut.name,
        f"The {shortcut.name} alone: AUC {trial.auc:.3f} and macro-F1 {trial.macro_f1:.3f} for "
        f"{question.name}, which {base:.0%} of cases have, on {trial.cases:,} held-out cases.",
        {"auc": trial.auc, "macro_f1": trial.macro_f1, "cases": trial.cases},
        tuple(examples),
        shortcut.remedy,
    )
