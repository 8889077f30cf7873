"""What `svm`, `tree`, `bayes` and `adaboost` share: TF-IDF, feature selection, a learner for each label."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

import numpy as np
import torch
from pydantic import Field, PositiveInt
from safetensors.numpy import save_file
from scipy import sparse
from scipy.special import xlogy
from sklearn.linear_model import LogisticRegression

from decidendi.runtime import classical
from decidendi.runtime.answers import columns, with_columns
from decidendi.runtime.arrays import Bools, Floats, Ints
from decidendi.runtime.forest import Forest
from decidendi.runtime.manifest import Frozen, Target
from decidendi.runtime.ngrams import Ngrams
from decidendi.runtime.tokens import Tokens
from decidendi.training.calibration import blend
from decidendi.training.logistic import vector_blocks
from decidendi.training.loss import cross_entropy, label_tensors
from decidendi.training.recipe import Job
from decidendi.training.shelf import Shelf
from decidendi.training.targets import check_names
from decidendi.training.tokenising import tokenised
from decidendi.training.vocabulary import fit_ngrams

Candidates = Annotated[tuple[PositiveInt, ...], Field(min_length=1)]


class ClassicalSettings(Frozen):
    ngrams: int = Field(default=60_000, gt=0)
    features: Candidates = (30, 300, 3000, 60_000)
    """How many of the n-grams that tell most about a label to learn it from. Validation picks one."""
    chosen_features: dict[str, PositiveInt] = {}
    """By target. Chosen on validation, unless given."""


@dataclass(frozen=True)
class Problem:
    """One label against the rest, on the training cases where it is known."""

    vectors: sparse.csr_array
    truth: Bools
    weights: Floats
    selected: Ints
    """The n-grams to learn from, in order."""
    seed: int


Learnt = Floats | Forest
"""A weight for every n-gram, or trees. Its scale and offset are free."""
Settings = TypeVar("Settings", bound=ClassicalSettings)


def fit_classical(job: Job, settings: Settings, learn: Callable[[Problem, Settings], Learnt]) -> Settings:
    check_names(job.targets, "settings.chosen_features", settings.chosen_features)
    ngrams, train, validation = _vectors(job, settings.ngrams)
    present = sparse.csr_array((np.ones_like(train.data), train.indices, train.indptr), shape=train.shape)
    gold, weights = job.train.gold, job.train.loss_weights
    learnt: dict[int, Learnt] = {}
    biases = np.zeros(gold.shape[1], dtype=np.float32)
    chosen = dict(settings.chosen_features)
    for target, place in with_columns(job.targets):
        counts = [chosen[target.name]] if target.name in chosen else settings.features
        trials: dict[int, dict[int, tuple[Learnt | None, float]]] = {
            min(count, len(ngrams.keys)): {} for count in sorted(counts)
        }
        # Of two labels that exclude each other, the second says it all.
        own = range(place.start + (target.kind == "single" and len(target.labels) == 2), place.stop)
        for column in job.progress.track(own, f"Learning {target.name}"):
            ranking = rank_features(present, gold[:, column], weights[:, column])
            rows = np.flatnonzero(weights[:, column])
            vectors = train if len(rows) == len(gold) else train[rows]
            for count, trial in trials.items():
                selected = np.sort(ranking[:count])
                problem = Problem(vectors, gold[rows, column], weights[rows, column], selected, job.seed)
                trial[column] = _in_log_odds(problem, lambda one: learn(one, settings))
        best = min(trials, key=lambda count: _loss(job, target, trials[count], validation))
        chosen[target.name] = best
        for column, (one, biases[column]) in trials[best].items():
            if one is not None:
                learnt[column] = one
    arrays = _arrays(learnt, len(ngrams.keys), len(biases))
    save_file(
        {"keys": ngrams.keys, "idf": ngrams.idf, "biases": biases, **arrays}, job.folder / classical.FILE
    )
    return settings.model_copy(update={"chosen_features": chosen})


def rank_features(present: sparse.csr_array, truth: Bools, weights: Floats) -> Ints:
    """The n-grams by the mutual information of their presence with the label, the most telling first."""
    sides = np.column_stack([weights * truth, weights * ~truth]).astype(np.float32)
    having = (present.T @ sides).astype(np.float64)
    lacking = np.maximum(sides.sum(axis=0, dtype=np.float64) - having, 0)
    information = sum(
        xlogy(n, n).sum(axis=1) - xlogy(n.sum(axis=1), n.sum(axis=1)) for n in (having, lacking)
    )
    return np.argsort(-information, kind="stable")


def margins(learnt: Learnt, vectors: sparse.csr_array) -> Floats:
    if isinstance(learnt, Forest):
        return learnt.scores(vectors[:, learnt.tested].toarray(), 1)[:, 0]
    scores: Floats = vectors @ learnt.astype(np.float32)
    return scores


def _vectors(job: Job, size: int) -> tuple[Ngrams, sparse.csr_array, sparse.csr_array]:
    """The vocabulary, from the training cases alone, and the vectors of the training and validation cases."""
    train, validation = tokenised(job, classical.HashedWords(), key=classical.HashedWords)
    ngrams = train.once(("ngrams", size), lambda: fit_ngrams(train, size))

    def matrix(documents: Shelf[Tokens]) -> sparse.csr_array:
        key = "vectors", hash(ngrams.keys.tobytes() + ngrams.idf.tobytes())
        blocks = documents.once(key, lambda: Shelf(vector_blocks(documents, ngrams)))
        return sparse.vstack(
            [sparse.csr_array((0, len(ngrams.keys)), dtype=np.float32), *blocks], format="csr"
        )

    return ngrams, matrix(train), matrix(validation)


def _in_log_odds(problem: Problem, learn: Callable[[Problem], Learnt]) -> tuple[Learnt | None, float]:
    """A learner and a bias that give log-odds on the training cases.

    Margins, likelihoods and votes come in other units for each label, and validation has too few cases of a
    rare label to mend that. It is left to take back the overconfidence, which all labels share.
    """
    truth, weights = problem.truth, problem.weights
    prior = math.log((weights[truth].sum() + 0.5) / (weights[~truth].sum() + 0.5))
    if truth.all() or not truth.any():
        return None, prior
    learnt = learn(problem)
    scores = margins(learnt, problem.vectors).astype(np.float64)
    mean, spread = scores.mean(), scores.std()
    if spread < 1e-9:
        return None, prior
    line = LogisticRegression().fit(((scores - mean) / spread)[:, None], truth, weights)
    slope = line.coef_.item() / spread
    scaled = replace(learnt, values=learnt.values * slope) if isinstance(learnt, Forest) else learnt * slope
    return scaled, line.intercept_.item() - slope * mean


def _loss(
    job: Job, target: Target, trial: dict[int, tuple[Learnt | None, float]], vectors: sparse.csr_array
) -> float:
    """On the validation cases, once calibrated."""
    if not len(job.validation):
        return 0.0
    scores = np.zeros(job.validation.gold.shape)
    for column, (learnt, bias) in trial.items():
        scores[:, column] = bias + (0 if learnt is None else margins(learnt, vectors))
    place = columns(job.targets)[target.name]
    own, gold, known = (part[:, place] for part in (torch.from_numpy(scores), *label_tensors(job.validation)))
    [scale], biases = blend(target, own[None], gold, known)
    return cross_entropy([target], (scale * own + torch.tensor(biases)).float(), gold, known).item()


def _arrays(learnt: dict[int, Learnt], ngrams: int, width: int) -> dict[str, Floats | Ints]:
    forests = [
        replace(one, columns=one.columns + column)
        for column, one in learnt.items()
        if isinstance(one, Forest)
    ]
    if forests:
        return vars(Forest.joined(forests))
    weights = np.zeros((ngrams, width), dtype=np.float32)
    for column, one in learnt.items():
        weights[:, column] = np.asarray(one)
    return {"weights": weights}
