"""`hierarchical`: an encoder fine-tuned on chunks (level 1), each chunk's vectors (level 2), and transformer
layers over them (level 3).
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from pydantic import Field

from decidendi.errors import DecidendiError
from decidendi.runtime.arrays import Floats
from decidendi.runtime.manifest import Target
from decidendi.runtime.window_reader import WindowReader
from decidendi.training.balance import oversampled
from decidendi.training.config import Config, Validation
from decidendi.training.encoders import load_config
from decidendi.training.examples import Examples
from decidendi.training.holdout import hold_out
from decidendi.training.loop import Schedule, enough_epochs, run_epochs
from decidendi.training.recipe import Job
from decidendi.training.shelf import Shelf
from decidendi.training.transformer.cache import cached_encoder
from decidendi.training.transformer.encoder import Shape
from decidendi.training.transformer.fine_tuning import fine_tune
from decidendi.training.transformer.graphs import export_encoder, save_combiners
from decidendi.training.transformer.int8 import keep_one_graph
from decidendi.training.transformer.level3 import Level3, Level3Learner, Level3Settings
from decidendi.training.transformer.settings import WindowSettings

_READ_AT_ONCE = 128
_FEWEST_TO_SWAP = 8


class Settings(WindowSettings):
    fine_tune: bool = True
    """False skips level 1, and the encoder stays frozen."""
    oversample: bool = False
    """Repeat cases until the classes balance, in level 1 alone."""
    vector_layers: int = Field(default=4, gt=0)
    """How many of the encoder's last layers give a chunk's vectors."""
    level3: Level3Settings = Level3Settings()


def fit(job: Job, settings: Settings) -> Settings:
    own, upper = settings.level3, _swapped(job, settings.level3) if settings.level3.swap_splits else job
    config = load_config(settings.encoder)
    # What level 3 would refuse is refused before level 1 is trained.
    layers, peaks = min(settings.vector_layers, config.num_hidden_layers), settings.peaks * settings.fine_tune
    own.width(Shape(0, config.hidden_size, layers, peaks))
    settings = _level1(job, settings)

    reader, shape = WindowReader(job.folder, job.device, job.cache), Shape.read(job.folder)
    train, validation = (_level2(job, reader, part) for part in (upper.train, upper.validation))

    job.progress.note(f"Level 3, on {len(train):,} cases.")
    torch.manual_seed(job.seed)
    learner = Level3Learner(upper, own, shape, train, validation)
    epochs = own.epochs or enough_epochs(4, len(learner), own.batch_size)
    best_epoch = run_epochs(
        learner, Schedule(epochs, own.batch_size, own.patience, own.best_epoch, clip=1.0), upper
    )
    save_combiners(learner.network.parts, job.folder, job.progress)
    own = own.model_copy(update={"epochs": epochs, "best_epoch": best_epoch})
    return settings.model_copy(
        update={"level3": own, "int8": keep_one_graph(upper, learner.network, settings.int8)}
    )


def combiners(targets: Sequence[Target], settings: Settings, shape: Shape) -> dict[str, torch.nn.Module]:
    return Level3(shape, settings.level3).parts


def _level1(job: Job, settings: Settings) -> Settings:
    later = {"level3", "int8"}

    def make(folder: Path) -> dict[str, Any]:
        learnt = oversampled(job.train, job.targets, job.seed) if settings.oversample else job.train
        chosen = fine_tune(
            replace(job, train=learnt),
            settings,
            folder,
            settings.vector_layers,
            frozen=not settings.fine_tune,
        )
        export_encoder(folder, job.progress)
        return chosen.model_dump(mode="json", exclude=later)

    # Only `int8 = false` bears on level 1, whose frozen layers it keeps in torch.
    key = settings.model_dump(mode="json", exclude=later) | {"int8": settings.int8 is not False}
    chosen = cached_encoder(job, key, make)
    return Settings.model_validate(settings.model_dump() | chosen)


def _level2(job: Job, reader: WindowReader, examples: Examples) -> Shelf[Floats]:
    blocks = examples.prepared.blocks(_READ_AT_ONCE)
    vectors = (one for block in blocks for one in reader.read([case.sentences for case in block]))
    return Shelf(job.progress.track(vectors, "Level 2", len(examples)))


def _swapped(job: Job, settings: Level3Settings) -> Job:
    """Level 3 learns from the validation cases. Some are kept back: level 1 knows the training cases too
    well for them to choose an epoch or to calibrate.
    """
    if len(job.validation) < _FEWEST_TO_SWAP or job.refit:
        raise DecidendiError(
            f"level3.swap_splits needs at least {_FEWEST_TO_SWAP} validation cases, and no refit"
        )
    way = Config(validation=Validation(cases="random", share=settings.held_out), seed=job.seed)
    held = hold_out(job.validation.cases, way)
    learnt = [row for row in range(len(job.validation)) if row not in held]
    if not learnt:
        raise DecidendiError("level3.held_out leaves no validation case to learn from")
    job.learnt_validation.update(learnt)
    return replace(job, train=job.validation.take(learnt), validation=job.validation.take(sorted(held)))
