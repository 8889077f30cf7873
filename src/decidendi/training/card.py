"""The model card: what a model is, what it learnt from, and how it did on validation cases."""

import json
from collections.abc import Iterable, Iterator

from decidendi.corpora.corpus import Corpus
from decidendi.evaluation.metrics import summarise
from decidendi.runtime import answers
from decidendi.runtime.arrays import Floats
from decidendi.runtime.manifest import Manifest
from decidendi.training.config import Config
from decidendi.training.examples import Examples, having
from decidendi.training.selection import Selection

_FIGURES = {
    "accuracy": "accuracy",
    "macro_f1": "macro-F1",
    "micro_f1": "micro-F1",
    "auc": "AUC",
    "calibration_error": "calibration error",
}


def write_card(
    manifest: Manifest, config: Config, corpus: Corpus, selection: Selection, scores: Floats
) -> str:
    """`scores` are those of the validation cases, from before any refit."""
    sections = [
        f"# {manifest.name}",
        f"A `{manifest.recipe}` model for decidendi. {manifest.notice}".strip(),
        config.about.strip(),
        "## Data",
        *_data(config, corpus, selection),
        "## Targets",
        _table(
            ["target", "kind", "cases", "labels, with their base rates"], _targets(manifest, selection.both)
        ),
        "## Validation figures",
        "These cases also chose the epoch, the calibration and the thresholds, so the figures run high. "
        "`decidendi evaluate` gives figures on a test split.",
        _table(["target", "cases", *_FIGURES.values()], _figures(manifest, selection.validation, scores)),
        "## Settings",
        f"Seed {config.seed}.",
        f"```json\n{json.dumps(manifest.settings, indent=1)}\n```",
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _data(config: Config, corpus: Corpus, selection: Selection) -> Iterator[str]:
    then = " The model was then trained again on both." if config.validation.refit else ""
    learnt, held = _count(selection.train), _count(selection.validation)
    yield f"{corpus.name}: {learnt} for training, {held} for validation.{then}"
    if selection.left_out:
        reasons = "; ".join(f"{count:,} ({reason})" for reason, count in selection.left_out.items())
        yield f"Left out: {reasons}."
    if config.court:
        yield f"The preparation for `{config.court}` sets aside what it finds of the decision itself."
    yield (
        "**Paragraph numbers were left in.** They can give the outcome away."
        if config.keep_numbers
        else "Paragraph numbers are set aside."
    )
    yield corpus.credit


def _count(examples: Examples) -> str:
    years = [case.year for case in examples.cases if case.year]
    return f"{len(examples):,} cases" + (f" of {min(years)} to {max(years)}" if years else "")


def _targets(manifest: Manifest, examples: Examples) -> Iterator[list[str]]:
    for target in manifest.targets:
        rates = ", ".join(
            f"{label} {rate:.1%}" for label, rate in zip(target.labels, target.base_rates, strict=True)
        )
        yield [target.name, f"{target.kind}-label", f"{having(examples.cases, target).sum():,}", rates]


def _figures(manifest: Manifest, validation: Examples, scores: Floats) -> Iterator[list[str]]:
    probabilities = answers.probabilities(manifest.targets, scores)
    chosen, places = answers.decide(manifest.targets, probabilities), answers.columns(manifest.targets)
    for target in manifest.targets:
        name, rows = target.name, having(validation.cases, target)
        if rows.any():
            found = summarise(
                target.kind,
                validation.gold[rows, places[name]],
                probabilities[name][rows],
                chosen[name][rows],
            )
            yield [
                name,
                f"{rows.sum():,}",
                *(f"{found[key]:.3f}" if key in found else "" for key in _FIGURES),
            ]


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)
