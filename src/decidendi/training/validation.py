"""How a model does on its validation cases."""

from collections.abc import Sequence
from pathlib import Path

from decidendi.evaluation.metrics import summarise
from decidendi.runtime import answers
from decidendi.runtime.arrays import Floats
from decidendi.runtime.manifest import Manifest, Target
from decidendi.runtime.scorer import open_scorer, raw_scores
from decidendi.training.examples import Examples, having
from decidendi.training.progress import Progress


def exported_scores(
    folder: Path,
    manifest: Manifest,
    examples: Examples,
    progress: Progress,
    device: str = "auto",
    cache: Path | None = None,
) -> Floats:
    """From the exported model, so that calibration fits what users will run."""
    scorer = open_scorer(folder, manifest, device, cache)
    return raw_scores(scorer, progress.track(examples.prepared, "Calibrating", len(examples)))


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
