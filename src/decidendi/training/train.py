"""A corpus becomes a model: the steps that every recipe shares."""

import shutil
import tempfile
import weakref
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from decidendi.corpora.corpus import Corpus
from decidendi.corpora.loading import CorpusSource, load_corpus
from decidendi.courts.registry import get_court
from decidendi.model import Model
from decidendi.runtime import fingerprints
from decidendi.runtime.arrays import Floats
from decidendi.runtime.folder import CARD, check_replaceable, copy_model, write_manifest
from decidendi.runtime.manifest import Frozen, Manifest
from decidendi.runtime.predictor import Predictor
from decidendi.runtime.scorer import open_scorer
from decidendi.training.calibration import calibrate
from decidendi.training.card import write_card
from decidendi.training.config import Config, ConfigSource, checked, read_config
from decidendi.training.progress import Progress
from decidendi.training.recipe import Job, get_recipe
from decidendi.training.selection import select

_SCORED_AT_ONCE = 32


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
) -> Model:
    """Train a model on a corpus's train and dev cases, and save it in `out` if that is given.

    `config` is a TOML file or a mapping with the same keys. The other arguments override it.
    """
    fields = read_config(config)
    fields |= {
        key: value
        for key, value in {"recipe": recipe, "court": court, "seed": seed}.items()
        if value is not None
    }
    chosen = checked(Config, fields, "config")
    if encoder:
        chosen = chosen.model_copy(update={"settings": chosen.settings | {"encoder": str(encoder)}})
    if labels:
        names = (labels,) if isinstance(labels, str) else tuple(labels)
        chosen = chosen.model_copy(update={"corpus": chosen.corpus.model_copy(update={"labels": names})})

    # Whatever can be refused is refused before the work starts.
    settings = checked(get_recipe(chosen.recipe).Settings, chosen.settings, f"settings of {chosen.recipe}")
    if out is not None:
        check_replaceable(Path(out))
    if chosen.court:
        get_court(chosen.court)
    loaded = load_corpus(corpus, chosen.corpus)
    name = chosen.name or (Path(out).resolve().name if out is not None else chosen.recipe)
    options = chosen.corpus.model_copy(update=loaded.division.model_dump())
    chosen = chosen.model_copy(
        update={"court": chosen.court or loaded.court, "name": name, "corpus": options}
    )

    folder = Path(tempfile.mkdtemp(prefix="decidendi-"))
    try:
        _build(loaded, chosen, settings, folder, Progress(progress))
        if out is not None:
            copy_model(folder, Path(out))
        predictor = Predictor(folder if out is None else Path(out))
    except BaseException:
        shutil.rmtree(folder)
        raise
    weakref.finalize(predictor, shutil.rmtree, folder, ignore_errors=True)
    return Model(predictor)


def _build(corpus: Corpus, config: Config, settings: Frozen, folder: Path, progress: Progress) -> None:
    recipe, selection = get_recipe(config.recipe), select(corpus, config, progress)
    progress.note(f"Training on {len(selection.train):,} cases, validating on {len(selection.validation):,}.")
    for reason, count in selection.left_out.items():
        progress.note(f"Left out {count:,}: {reason}.")
    job = Job(selection.targets, selection.train, selection.validation, folder, config.seed, progress)
    settings = recipe.fit(job, settings)
    manifest = Manifest(
        name=config.name,
        recipe=config.recipe,
        court=config.court,
        keep_numbers=config.keep_numbers,
        notice=config.notice,
        targets=selection.targets,
        corpus=config.corpus,
        settings=settings.model_dump(mode="json"),
    )
    scores = _validation_scores(job, manifest)
    manifest = manifest.model_copy(
        update={"targets": calibrate(selection.targets, scores, selection.validation)}
    )
    if config.validation.refit:
        progress.note(f"Training again on all {len(selection.both):,} cases.")
        recipe.fit(replace(job, train=selection.both, validation=selection.both.take([])), settings)
    np.save(folder / fingerprints.FILE, np.array(sorted(selection.trained_on), dtype=np.int64))
    (folder / CARD).write_text(write_card(manifest, config, corpus, selection, scores), encoding="utf-8")
    write_manifest(folder, manifest)


def _validation_scores(job: Job, manifest: Manifest) -> Floats:
    """From the exported model, so that calibration fits what users will run."""
    scorer, prepared = open_scorer(job.folder, manifest), job.validation.prepared
    scores: list[Floats] = []
    for start in job.progress.track(range(0, len(prepared), _SCORED_AT_ONCE), "Calibrating"):
        batch = list(prepared.take(range(start, min(start + _SCORED_AT_ONCE, len(prepared)))))
        scores += map(scorer.combine, scorer.encode(batch))
    return np.array(scores)
