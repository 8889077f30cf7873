"""How a model does on its validation cases."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from decidendi.evaluation.metrics import summarise
from decidendi.runtime import answers
from decidendi.runtime.arrays import Floats
from decidendi.runtime.manifest import Manifest, Target
from decidendi.runtime.scorer import open_scorer
from decidendi.training.examples import Examples, having
from decidendi.training.progress import Progress

_SCORED_AT_ONCE = 32


def exported_scores(
    folder: Path,
    manifest: Manifest,
    examples: Examples,
    progress: Progress,
    device: str = "auto",
    cache: Path | None = None,
) -> Floats:
    """From the exported model, so that calibration fits what users will run."""
    scorer, prepared = open_scorer(folder, manifest, device, cache), examples.prepared
    scores: list[Floats] = []
    for start in progress.track(range(0, len(prepared), _SCORED_AT_ONCE), "Calibrating"):
        batch = list(prepared.take(range(start, min(start + _SCORED_AT_ONCE, len(prepared)))))
        scores += map(scorer.combine, scorer.encode(batch))
    return np.array(scores)


def validation_figures(
    targets: Sequence[Target], scores: Floats, validation: Examples
) -> dict[str, dict[str, float]]:
    """By target, the count of `cases` and the figures that `evaluate` gives."""
    probabilities = answers.probabilities(targets, scores)
    chosen, places = answers.decide(targets, probabilities), answers.columns(targets)
    figures = {}
    for target in targets:
        name, rows = target.name, having(validation.cases, target)
        if rows.any():
            gold = validation.gold[rows, places[name]]
            found = summarise(target.kind, gold, probabilities[name][rows], chosen[name][rows])
            figures[name] = {"cases": int(rows.sum())} | {key: round(found[key], 5) for key in found}
    return figures
