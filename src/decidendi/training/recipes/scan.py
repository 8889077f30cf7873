"""`scan`, the default recipe: a linear model over n-grams and a small convolutional network, added."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import Tensor

from decidendi.runtime import scan, tokens
from decidendi.runtime.ngrams import packed
from decidendi.runtime.tokens import Tokens, WordTokenizer
from decidendi.training.calibration import blend_weights
from decidendi.training.cores import single_threaded_cores
from decidendi.training.export import export
from decidendi.training.logistic import fit_logistic
from decidendi.training.loop import Schedule, enough_epochs, run_epochs
from decidendi.training.recipe import Job
from decidendi.training.scan.gist import fit_gist
from decidendi.training.scan.learner import ScanLearner
from decidendi.training.scan.network import ScanNetwork, pool
from decidendi.training.scan.phrases import fit_phrases
from decidendi.training.scan.settings import Settings
from decidendi.training.scan.token_vectors import pretrained_vectors
from decidendi.training.shelf import Shelf
from decidendi.training.targets import check_names
from decidendi.training.tokenising import tokenised
from decidendi.training.vocabulary import fit_ngrams


def fit(job: Job, settings: Settings) -> Settings:
    check_names(job.targets, "settings.c_by_target", settings.c_by_target)
    check_names(job.targets, "settings.shares", settings.shares)
    check_names(job.targets, "settings.gist", settings.gist)
    torch.manual_seed(job.seed)
    # A refit that keeps the network keeps its tokenizer too: one trained afresh would give other ids.
    learns_network = len(job.validation) > 0 or settings.refit_network
    vectors = pretrained_vectors(settings.encoder, job) if learns_network else None
    tokenizer = job.folder / tokens.FILE
    train, validation = tokenised(job, WordTokenizer(tokenizer), key=tokenizer.read_bytes())

    ngrams = (
        fit_phrases(train, job.train, WordTokenizer(tokenizer), settings.phrases, settings.ngrams)
        if settings.phrases
        else fit_ngrams(train, settings.ngrams)
    )
    c = _by_column(job, {t.name: settings.c_by_target.get(t.name, settings.c) for t in job.targets})
    weights, biases = fit_logistic(job, train, ngrams, c, settings.contrast, settings.linear_steps)
    if vectors is not None:
        linear = torch.tensor(
            np.array([ngrams.project(one, weights.numpy()) + biases.numpy() for one in validation])
        )
        leading = vectors[:, : settings.dimensions]
        settings = _fit_network(job, settings, leading / leading.std(), train, validation, linear)
        if settings.gist:
            strengths = _by_column(job, {t.name: settings.gist.get(t.name, 0.0) for t in job.targets})
            fit_gist(train, job.train, WordTokenizer(tokenizer), vectors, strengths).save(job.folder)
    share = _by_column(job, {name: shares[0] for name, shares in settings.shares.items()})
    arrays = ngrams.arrays() | packed((weights * share).numpy()) | {"biases": (biases * share).numpy()}
    save_file(arrays, job.folder / scan.LINEAR)
    return settings


def _fit_network(
    job: Job,
    settings: Settings,
    vectors: Tensor,
    train: Shelf[Tokens],
    validation: Shelf[Tokens],
    linear: Tensor,
) -> Settings:
    """Train and export it, at its share beside the `linear` part's validation scores."""
    epochs = settings.epochs or enough_epochs(6, len(train), settings.batch_size)
    schedule = Schedule(epochs, settings.batch_size, max(3, epochs // 2), settings.best_epoch)
    shares = settings.shares
    with single_threaded_cores() as cores:
        learner = ScanLearner(job, settings, vectors, train, validation, cores)
        best_epoch = run_epochs(learner, schedule, job)
        if len(validation):
            parts = torch.stack([linear, learner.validation_scores()])
            shares = blend_weights(job.targets, parts, job.validation) | shares
    learner.network.combiner.rescale(_by_column(job, {name: both[1] for name, both in shares.items()}))
    export_network(learner.network, job.folder)
    return settings.model_copy(update={"epochs": epochs, "best_epoch": best_epoch, "shares": shares})


def _by_column(job: Job, values: Mapping[str, float]) -> Tensor:
    return torch.tensor([values[target.name] for target in job.targets for _ in target.labels])


def export_network(network: ScanNetwork, folder: Path) -> None:
    # The vectors are most of the folder's size, and half precision costs them nothing.
    network.encoder.vectors.data = network.encoder.vectors.data.half()
    sample = {"trigrams": torch.ones(2, 3, dtype=torch.int32), "positions": torch.zeros(2, 4)}
    outputs = ["attention", "features"]
    export(
        network.encoder,
        sample,
        outputs,
        {name: {0: "tokens"} for name in [*sample, *outputs]},
        folder / scan.ENCODE,
    )
    pooled = dict(zip(scan.POOLED, pool(*network.encoder(*sample.values())), strict=True))
    free = {name: {0: "documents"} for name in [*pooled, "scores"]}
    export(network.combiner, pooled, ["scores"], free, folder / scan.COMBINE)
