"""A corpus becomes a model: the steps that every recipe shares."""

import shutil
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from decidendi.corpora.corpus import Corpus
from decidendi.corpora.loading import CorpusSource, load_corpus
from decidendi.courts.registry import get_court
from decidendi.errors import DecidendiError
from decidendi.model import Model
from decidendi.runtime import fingerprints
from decidendi.runtime.devices import choose_device
from decidendi.runtime.folder import CARD, check_replaceable, copy_model, write_manifest
from decidendi.runtime.manifest import Frozen, Manifest, Target
from decidendi.runtime.predictor import Predictor
from decidendi.training.augmentation import augmented
from decidendi.training.balance import class_weighted, oversampled, recency_weighted
from decidendi.training.calibration import calibrate
from decidendi.training.card import write_card
from decidendi.training.checkpoints import folder_beside, keeping_checkpoints
from decidendi.training.config import Config, ConfigSource, checked, read_config
from decidendi.training.examples import Examples
from decidendi.training.job_key import job_key
from decidendi.training.metadata import check_columns, reading
from decidendi.training.preparations import Preparations
from decidendi.training.progress import Progress
from decidendi.training.recipe import Job, get_recipe
from decidendi.training.salience import Learnt, learn_salience
from decidendi.training.selection import Selection, select
from decidendi.training.team import join_team
from decidendi.training.validation import exported_scores, validation_figures
from decidendi.training.variants import overridden


def train(
    corpus: CorpusSource,
    *,
    recipe: str | None = None,
    encoder: str | Path | None = None,
    court: str | None = None,
    labels: str | Sequence[str] = (),
    config: ConfigSource = None,
    seed: int | None = None,
    out: str | Path | None = None,
    progress: bool = True,
    device: str = "auto",
    cache: str | Path | None = None,
    shared: Preparations | None = None,
) -> Model:
    """Train a model on a corpus's train and dev cases, and save it in `out` if that is given.

    `config` is a TOML file or a mapping with the same keys. The other arguments override it.
    Runs that are given the same `shared` prepare and tokenise each case once between them.
    `cache` is a folder in which `hierarchical` keeps its first two levels for later runs.
    With `out`, a stopped run resumes from checkpoints beside it. Under `accelerate launch`, every process
    calls this, and the first one writes.
    """
    # Whatever can be refused is refused before the work starts.
    keys = option_keys(recipe, encoder, court, labels, seed)
    chosen, settings = check_config(overridden(read_config(config), keys))
    device, cache = choose_device(device), None if cache is None else Path(cache)
    team = join_team(device)
    written = Path(out) if out is not None and team.is_first else None
    if written:
        check_replaceable(written)
    if named := chosen.settings.get("encoder"):
        # Imported late: the classical recipes need no transformers.
        from decidendi.training.encoders import load_encoder

        load_encoder(str(named))
    checkpoints, notes = folder_beside(written) if written else None, Progress(progress and team.is_first)
    if cache:
        cache.mkdir(parents=True, exist_ok=True)
    loaded = load_corpus(corpus, chosen.corpus)
    name = chosen.name or (Path(out).resolve().name if out is not None else chosen.recipe)
    options = chosen.corpus.model_copy(update=loaded.division.model_dump())
    chosen = chosen.model_copy(
        update={"court": chosen.court or loaded.court, "name": name, "corpus": options}
    )

    salience = learn_salience(loaded, chosen, notes)

    folder = Path(tempfile.mkdtemp(prefix="decidendi-"))
    try:
        selection = _select(loaded, chosen, settings, notes, shared)
        job = Job(
            selection.targets,
            _as_learnt(selection.train, selection.targets, chosen),
            selection.validation,
            folder,
            chosen.seed,
            notes,
            device,
            cache,
            chosen.validation.refit,
            team=team,
            checkpoints=checkpoints,
        )
        asked = [version("decidendi"), chosen.model_dump(mode="json"), settings.model_dump(mode="json")]
        with keeping_checkpoints(checkpoints, job_key(job, asked), notes) if checkpoints else nullcontext():
            _build(job, selection, loaded, chosen, settings, salience)
            if written:
                copy_model(folder, written)
        predictor = Predictor(written or folder, device)
    except BaseException:
        shutil.rmtree(folder)
        raise
    weakref.finalize(predictor, shutil.rmtree, folder, ignore_errors=True)
    return Model(predictor)


def option_keys(
    recipe: str | None,
    encoder: str | Path | None,
    court: str | None,
    labels: str | Sequence[str],
    seed: int | None,
) -> dict[str, Any]:
    """The config keys that these arguments of `train` set."""
    keys = {
        "recipe": recipe,
        "settings.encoder": str(encoder) if encoder else None,
        "court": court,
        "corpus.labels": ((labels,) if isinstance(labels, str) else tuple(labels)) if labels else None,
        "seed": seed,
    }
    return {key: value for key, value in keys.items() if value is not None}


def check_config(fields: Mapping[str, Any]) -> tuple[Config, Frozen]:
    """The config, and its recipe's settings."""
    if "sweep" in fields:
        raise DecidendiError("config: a sweep makes many models: run it with decidendi.sweep")
    config = checked(Config, fields, "config")
    if config.court:
        get_court(config.court)
    return config, checked(
        get_recipe(config.recipe).Settings, config.settings, f"settings of {config.recipe}"
    )


def _needs(config: Config, settings: Frozen) -> tuple[str, ...]:
    # An ensemble's settings name the columns that its members read.
    return tuple(dict.fromkeys([*config.metadata, *getattr(settings, "needs", ())]))


def _select(
    corpus: Corpus, config: Config, settings: Frozen, progress: Progress, shared: Preparations | None
) -> Selection:
    check_columns(corpus, _needs(config, settings))
    selection = select(corpus, config, progress, shared)
    progress.note(f"Training on {len(selection.train):,} cases, validating on {len(selection.validation):,}.")
    for reason, count in selection.left_out.items():
        progress.note(f"Left out {count:,}: {reason}.")
    for finding in selection.findings:
        progress.note(f"Audit: {finding.summary} `decidendi audit` gives examples and a remedy.")
    return selection


def _build(
    job: Job, selection: Selection, corpus: Corpus, config: Config, settings: Frozen, salience: Learnt | None
) -> None:
    recipe, folder, progress = get_recipe(config.recipe), job.folder, job.progress
    settings = recipe.fit(reading(job, config.inputs), settings)
    selection = selection.having_learnt(job.learnt_validation)
    manifest = Manifest(
        name=config.name,
        recipe=config.recipe,
        court=config.court,
        keep_numbers=config.keep_numbers,
        screen=config.screen,
        inputs=config.inputs,
        needs=_needs(config, settings),
        notice=config.notice,
        targets=selection.targets,
        corpus=config.corpus,
        settings=settings.model_dump(mode="json"),
    )
    scores = exported_scores(folder, manifest, selection.validation, progress, job.device, job.cache)
    targets = calibrate(selection.targets, scores, selection.validation)
    figures = validation_figures(targets, scores, selection.validation)
    manifest = manifest.model_copy(update={"targets": targets, "validation": figures})
    if config.validation.refit:
        progress.note(f"Training again on all {len(selection.both):,} cases.")
        learnt = _as_learnt(selection.both, selection.targets, config)
        again = replace(job.apart("refit"), train=learnt, validation=learnt.take([]))
        recipe.fit(reading(again, config.inputs), settings)
    np.save(folder / fingerprints.FILE, np.array(sorted(selection.trained_on), dtype=np.int64))
    (folder / CARD).write_text(write_card(manifest, config, corpus, selection), encoding="utf-8")
    if salience:
        salience.save(folder)
    write_manifest(folder, manifest)


def _as_learnt(examples: Examples, targets: Sequence[Target], config: Config) -> Examples:
    if config.balance.half_life:
        examples = recency_weighted(examples, config.balance.half_life)
    if config.balance.oversample:
        examples = oversampled(examples, targets, config.seed)
    if config.augment.copies:
        examples = augmented(examples, config.augment, config.seed)
    return class_weighted(examples, targets) if config.balance.class_weights else examples
