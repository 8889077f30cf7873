"""A prediction's figures as a page shows them: what each one means, and how a what-if has moved it."""

from collections.abc import Iterator
from dataclasses import dataclass

from decidendi.corpora.labels import each_label
from decidendi.render.view import CaseView, LabelView, TargetView
from decidendi.runtime.manifest import Manifest, Target
from decidendi.runtime.prediction import Answer, Prediction

FEWEST_CASES = 30
"""With fewer held-out cases in a range, their share is too much a matter of chance to be quoted."""


@dataclass(frozen=True)
class Figure:
    target: str
    view: LabelView
    meaning: str | None
    before: float | None
    """The probability for the text as it was, in a what-if."""


@dataclass(frozen=True)
class Question:
    view: TargetView
    single: bool
    shown: tuple[Figure, ...]
    others: tuple[Figure, ...]


def questions(view: CaseView, manifest: Manifest, original: Prediction | None) -> Iterator[Question]:
    for answer in view.targets:
        target = manifest.target(answer.name)
        earlier = original.targets[answer.name] if original else None
        before = earlier.probabilities if isinstance(earlier, Answer) else {}
        figures = [
            Figure(target.name, label, meaning(target, label), before.get(label.label))
            for label in (*answer.labels, *answer.others)
        ]
        # A label that a what-if has sunk is the very one that the reader is looking for.
        kept = {label.label for label in answer.labels}
        if isinstance(earlier, Answer):
            kept.update(each_label(earlier.predicted))
        yield Question(
            answer,
            target.kind == "single",
            shown=tuple(figure for figure in figures if figure.view.label in kept),
            others=tuple(figure for figure in figures if figure.view.label not in kept),
        )


def meaning(target: Target, label: LabelView) -> str | None:
    """How often the label held among held-out cases that were scored alike."""
    if target.held_out is None or label.label not in target.held_out.bins:
        return None
    cases, held = target.held_out.bins[label.label]
    place = min(int(label.probability * len(cases)), len(cases) - 1)
    low, high = (round(100 * edge / len(cases)) for edge in (place, place + 1))
    if cases[place] < FEWEST_CASES:
        return f"Too few {target.held_out.source} cases were scored {low}–{high}% to check this figure."
    sentence = (
        f"Of {cases[place]:,} {target.held_out.source} cases scored {low}–{high}%, "
        f"{held[place]:,} ({held[place] / cases[place]:.0%}) turned out so."
    )
    if target.held_out.source == "validation":
        return f"{sentence} The model was tuned on them, so new cases may fare worse."
    return sentence
