"""`windows`: an encoder fine-tuned on sliding windows, whose scores are pooled."""

from collections.abc import Sequence

from decidendi.runtime.manifest import Target
from decidendi.runtime.transformer import COMBINE
from decidendi.training.recipe import Job
from decidendi.training.transformer.encoder import Shape
from decidendi.training.transformer.fine_tuning import fine_tune
from decidendi.training.transformer.graphs import export_encoder, save_combiners
from decidendi.training.transformer.int8 import keep_one_graph
from decidendi.training.transformer.pooling import Pooling
from decidendi.training.transformer.settings import WindowSettings

Settings = WindowSettings


def fit(job: Job, settings: Settings) -> Settings:
    settings = fine_tune(job, settings, job.folder)
    export_encoder(job.folder, job.progress)
    networks = combiners(job.targets, settings, Shape.read(job.folder))
    save_combiners(networks, job.folder, job.progress)
    return settings.model_copy(update={"int8": keep_one_graph(job, networks[COMBINE], settings.int8)})


def combiners(targets: Sequence[Target], settings: Settings, shape: Shape) -> dict[str, Pooling]:
    return {COMBINE: Pooling(targets, settings.pooling)}
