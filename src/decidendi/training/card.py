"""The model card: what a model is, what it learnt from, and how it did on validation cases."""

import json
from collections.abc import Iterator

from decidendi.corpora.corpus import Corpus
from decidendi.render.grids import figure
from decidendi.render.markdown import escaped, table
from decidendi.render.report_view import FIGURES
from decidendi.runtime.ensemble import Stack
from decidendi.runtime.manifest import Manifest
from decidendi.training.config import Config
from decidendi.training.examples import Examples, having
from decidendi.training.metadata import AFTER_THE_DECISION
from decidendi.training.selection import Selection

VALIDATION = "## Validation figures"
_FIGURES = ("accuracy", "macro_f1", "micro_f1", "auc", "calibration_error")


def write_card(manifest: Manifest, config: Config, corpus: Corpus, selection: Selection) -> str:
    sections = [
        f"# {escaped(manifest.name)}",
        f"A model for decidendi, of the recipe `{manifest.recipe}`. {manifest.notice}".strip(),
        config.about.strip(),
        "## Data",
        *_data(manifest, config, corpus, selection),
        *_metadata(manifest),
        "## Targets",
        table(
            ["target", "kind", "cases", "labels, with their base rates"], _targets(manifest, selection.both)
        ),
        VALIDATION,
        "These cases also chose the epoch, the calibration and the thresholds, so the figures run high. "
        "`decidendi evaluate` gives figures on a test split.",
        table(["target", "cases", *(FIGURES[key] for key in _FIGURES)], _figures(manifest)),
        "## Settings",
        f"Seed {config.seed}.",
        f"```json\n{json.dumps(manifest.settings, indent=1)}\n```",
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _data(manifest: Manifest, config: Config, corpus: Corpus, selection: Selection) -> Iterator[str]:
    then = f" {_refitted(manifest)} then trained again on both." if config.validation.refit else ""
    learnt, held = _count(selection.train), _count(selection.validation)
    yield f"{escaped(corpus.name)}: {learnt} for training, {held} for validation.{then}"
    if swapped := len(selection.both) - len(selection.train) - len(selection.validation):
        yield f"Level 3 learnt from {swapped:,} other cases, taken from the validation split."
    yield from _treatment(config)
    if selection.left_out:
        reasons = "; ".join(f"{count:,} ({reason})" for reason, count in selection.left_out.items())
        yield f"Left out: {reasons}."
    if selection.findings:
        yield "The audit's quick checks found this in the cases. `decidendi audit` gives remedies."
        yield "\n".join(f"- {escaped(finding.summary)}" for finding in selection.findings)
    if config.court:
        yield f"The preparation for `{config.court}` sets aside what it finds of the decision itself."
    yield (
        "**Paragraph numbers were left in.** They can give the outcome away."
        if config.keep_numbers
        else "Paragraph numbers are set aside."
    )
    if config.first_sentences:
        yield f"**Of each case, the model reads no more sentences than the first {config.first_sentences}.**"
    yield corpus.credit


def _refitted(manifest: Manifest) -> str:
    own = manifest.settings
    if own.get("refit_network") is False:
        return "The linear part, and not the network, was"
    members = Stack.model_validate({"members": own.get("members", ())}).members
    if any(member.settings.get("refit_network") is False for member in members):
        return "All but the network of `scan` was"
    return "The model was"


def _treatment(config: Config) -> Iterator[str]:
    division, balance, copies = config.corpus, config.balance, config.augment.copies
    if division.split != "official":
        way = "by date" if division.split == "date" else f"at random (seed {division.seed})"
        yield f"The corpus was split {way}, with about {division.test_share:.0%} kept for testing."
    if division.sample:
        yield f"Only a sample was used: at most {division.sample:,} cases of each split."
    steps = {
        "each text ended before its recital of domestic law": config.without_law,
        "rare labels were oversampled": balance.oversample,
        "labels were weighted by their rarity": balance.class_weights,
        f"a case counted for half with every {balance.half_life or 0:g} years of age": balance.half_life,
        f"each case gave {copies} more, cut or altered at random": copies,
    }
    if taken := [step for step, asked in steps.items() if asked]:
        yield f"In training, {'; '.join(taken)}."


def _metadata(manifest: Manifest) -> Iterator[str]:
    if not manifest.needs:
        return
    yield "## Metadata"
    yield (
        f"{'Besides' if manifest.inputs.facts else 'In place of'} the facts, the model reads "
        f"{', '.join(manifest.needs)}. It withholds its answer for a case that lacks any of them."
    )
    if late := [column for column in manifest.needs if column in AFTER_THE_DECISION]:
        yield (
            f"**Known only after the decision: {', '.join(late)}.** It is of no use on a pending case, "
            "and its figures do not measure prediction."
        )
    if others := [column for column in manifest.needs if column not in {*AFTER_THE_DECISION, "respondent"}]:
        yield f"Training cannot tell whether these are known before the decision: {', '.join(others)}."


def _count(examples: Examples) -> str:
    years = [case.year for case in examples.cases if case.year]
    return f"{len(examples):,} cases" + (f" of {min(years)} to {max(years)}" if years else "")


def _targets(manifest: Manifest, examples: Examples) -> Iterator[list[str]]:
    for target in manifest.targets:
        rates = ", ".join(
            f"{label} {rate:.1%}" for label, rate in zip(target.labels, target.base_rates, strict=True)
        )
        yield [target.name, f"{target.kind}-label", f"{having(examples.cases, target).sum():,}", rates]


def _figures(manifest: Manifest) -> Iterator[list[str]]:
    for name, found in manifest.validation.items():
        yield [name, f"{found['cases']:,.0f}", *(figure(found.get(key)) for key in _FIGURES)]
