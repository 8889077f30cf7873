"""What people are shown of a prediction, whatever the medium. Every string is plain text, never markup."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median

from decidendi.corpora.labels import each_label
from decidendi.courts.preparation import Prepared
from decidendi.documents.words import count_words
from decidendi.explain.explanation import Explanation, Passage
from decidendi.render.wording import counted, describe, heading, stated_in_words
from decidendi.runtime.manifest import Manifest, Target
from decidendi.runtime.prediction import Answer, Prediction, Withheld

WORTH_SHOWING = 0.1
"""The least probability at which a label that is not predicted is still shown."""
MOST_RUNNERS_UP = 4


@dataclass(frozen=True)
class LabelView:
    label: str
    description: str
    probability: float
    base_rate: float
    predicted: bool


@dataclass(frozen=True)
class TargetView:
    name: str
    heading: str
    labels: tuple[LabelView, ...] = ()
    """The predicted ones, then the runners-up, each by falling probability."""
    withheld: str | None = None
    others: tuple[LabelView, ...] = ()
    """The labels that are too unlikely to be shown unasked."""


@dataclass(frozen=True)
class PassagesView:
    subject: str
    """What the passages speak to, in words."""
    supporting: tuple[Passage, ...]
    opposing: tuple[Passage, ...]
    numbered: bool
    """Whether `Passage.paragraph` is the case's own number, not a count."""


@dataclass(frozen=True)
class CaseView:
    id: str
    stated: tuple[tuple[str, str], ...]
    """The document's own ruling, as names and values in words."""
    targets: tuple[TargetView, ...]
    words: int
    set_aside: tuple[str, ...]
    passages: PassagesView | None


def view_case(prediction: Prediction, manifest: Manifest) -> CaseView:
    return CaseView(
        id=prediction.id,
        stated=tuple(
            (name.replace("_", " ").capitalize(), stated_in_words(label, manifest.court))
            for name, label in prediction.stated.items()
        ),
        targets=tuple(
            _view_target(manifest.target(name), answer, manifest)
            for name, answer in prediction.targets.items()
        ),
        words=prediction.prepared.words,
        set_aside=set_aside(prediction.prepared),
        passages=_view_passages(prediction, manifest) if isinstance(prediction, Explanation) else None,
    )


def _view_target(target: Target, answer: Answer | Withheld, manifest: Manifest) -> TargetView:
    if isinstance(answer, Withheld):
        return TargetView(target.name, heading(target), withheld=answer.reason)
    chosen = each_label(answer.predicted)
    labels = [
        LabelView(
            label, describe(label, target, manifest), answer.probabilities[label], base_rate, label in chosen
        )
        for label, base_rate in zip(target.labels, target.base_rates, strict=True)
    ]
    labels.sort(key=lambda label: (not label.predicted, -label.probability))
    shown = labels
    if len(labels) > 2:
        likely = [label for label in labels if label.predicted or label.probability >= WORTH_SHOWING]
        shown = likely[: len(chosen) + MOST_RUNNERS_UP] or labels[:1]
    return TargetView(target.name, heading(target), tuple(shown), others=tuple(labels[len(shown) :]))


def set_aside(prepared: Prepared) -> tuple[str, ...]:
    sizes = defaultdict(list)
    for removed in prepared.removed:
        sizes[removed.reason].append(count_words(prepared.document.text[removed.start : removed.end]))
    # Scraps such as paragraph numbers are counted, and a section is measured.
    return tuple(
        counted(len(words), reason) if median(words) <= 2 else f"{reason} ({counted(sum(words), 'word')})"
        for reason, words in sizes.items()
    )


def _view_passages(explanation: Explanation, manifest: Manifest) -> PassagesView | None:
    if explanation.explained is None:
        return None
    name, label = explanation.explained
    subject = f"“{describe(label, manifest.target(name), manifest)}”"
    if manifest.target(name).kind == "multi":
        subject += f" ({name.replace('_', ' ')})"
    return PassagesView(
        subject,
        supporting=tuple(passage for passage in explanation.passages if passage.weight >= 0),
        opposing=tuple(passage for passage in explanation.passages if passage.weight < 0),
        numbered=explanation.prepared.numbered,
    )
