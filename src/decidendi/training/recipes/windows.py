"""`windows`: an encoder fine-tuned on sliding windows, whose scores are pooled."""

from collections.abc import Sequence

from decidendi.runtime.manifest import Target
from decidendi.training.recipe import Job
from decidendi.training.transformer.encoder import Shape
from decidendi.training.transformer.fine_tuning import fine_tune
from decidendi.training.transformer.graphs import export_encoder, save_combiner
from decidendi.training.transformer.int8 import keep_one_graph
from decidendi.training.transformer.pooling import Pooling
from decidendi.training.transformer.settings import WindowSettings

Settings = WindowSettings


def fit(job: Job, settings: Settings) -> Settings:
    settings = fine_tune(job, settings, job.folder)
    export_encoder(job.folder, job.progress)
    pooling = combiner(job.targets, settings, Shape.read(job.folder))
    save_combiner(pooling, job.folder, job.progress)
    return settings.model_copy(update={"int8": keep_one_graph(job, pooling, settings.int8)})


def combiner(targets: Sequence[Target], settings: Settings, shape: Shape) -> Pooling:
    return Pooling(targets, settings.pooling)
