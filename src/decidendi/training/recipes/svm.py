"""`svm`: a linear support vector machine over TF-IDF."""

import numpy as np
from pydantic import Field
from sklearn.svm import LinearSVC

from decidendi.runtime.arrays import Floats
from decidendi.training.classical import ClassicalSettings, Problem, fit_classical
from decidendi.training.recipe import Job


class Settings(ClassicalSettings):
    c: float = Field(default=0.5, gt=0)
    """The inverse strength of the penalty."""


def fit(job: Job, settings: Settings) -> Settings:
    return fit_classical(job, settings, learn)


def learn(problem: Problem, settings: Settings) -> Floats:
    vectors = problem.vectors[:, problem.selected]
    # Back to unit length on average, so that `c` means the same however few n-grams are selected.
    scale = np.sqrt(vectors.shape[0] / (np.square(vectors.data).sum() or 1))
    machine = LinearSVC(C=settings.c, tol=1e-3, max_iter=10_000, random_state=problem.seed)
    machine.fit(vectors * scale, problem.truth, problem.weights)
    weights = np.zeros(problem.vectors.shape[1])
    weights[problem.selected] = machine.coef_[0] * scale
    return weights
