"""`scan`, the default recipe: a linear model over n-grams and a small convolutional network, added."""

import math
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file

from decidendi.runtime import scan, tokens
from decidendi.runtime.tokens import WordTokenizer
from decidendi.training.calibration import blend_weights
from decidendi.training.cores import single_threaded_cores
from decidendi.training.export import export
from decidendi.training.logistic import fit_logistic
from decidendi.training.loop import Schedule, run_epochs
from decidendi.training.phrases import fit_phrases
from decidendi.training.recipe import Job
from decidendi.training.scan_learner import ScanLearner
from decidendi.training.scan_network import ScanNetwork, pool
from decidendi.training.scan_settings import Settings
from decidendi.training.token_vectors import pretrained_vectors
from decidendi.training.tokenising import tokenised
from decidendi.training.vocabulary import fit_ngrams

_FEWEST_STEPS = 240


def fit(job: Job, settings: Settings) -> Settings:
    torch.manual_seed(job.seed)
    vectors = pretrained_vectors(settings.encoder, settings.dimensions, job)
    tokenizer = job.folder / tokens.FILE
    train, validation = tokenised(job, WordTokenizer(tokenizer), key=tokenizer.read_bytes())

    ngrams = (
        fit_phrases(train, job.train, WordTokenizer(tokenizer), settings.phrases, settings.ngrams)
        if settings.phrases
        else fit_ngrams(train, settings.ngrams)
    )
    weights, biases = fit_logistic(job, train, ngrams, settings.c, settings.linear_steps)

    epochs = settings.epochs or max(6, math.ceil(_FEWEST_STEPS / math.ceil(len(train) / settings.batch_size)))
    schedule = Schedule(epochs, settings.batch_size, max(3, epochs // 2), settings.best_epoch)
    with single_threaded_cores() as cores:
        learner = ScanLearner(job, settings, vectors, train, validation, cores)
        best_epoch = run_epochs(learner, schedule, job)
        network = learner.validation_scores() if len(validation) else None

    shares = settings.shares
    if network is not None:
        linear = np.array([ngrams.project(one, weights.numpy()) for one in validation])
        parts = torch.stack([torch.from_numpy(linear) + biases, network])
        shares = blend_weights(job.targets, parts, job.validation) | shares
    of_linear, of_network = torch.tensor([shares[t.name] for t in job.targets for _ in t.labels]).T
    save_file(
        {
            **ngrams.arrays(),
            "weights": (weights * of_linear).half().numpy(),
            "biases": (biases * of_linear).numpy(),
        },
        job.folder / scan.LINEAR,
    )
    learner.network.combiner.rescale(of_network)
    export_network(learner.network, job.folder)
    return settings.model_copy(update={"epochs": epochs, "best_epoch": best_epoch, "shares": shares})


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
