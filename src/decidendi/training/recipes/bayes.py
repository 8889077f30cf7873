"""`bayes`: multinomial naive Bayes over TF-IDF."""

import numpy as np
from pydantic import Field
from scipy import sparse
from sklearn.naive_bayes import MultinomialNB

from decidendi.runtime.arrays import Floats
from decidendi.training.classical import ClassicalSettings, Problem, fit_classical
from decidendi.training.recipe import Job


class Settings(ClassicalSettings):
    alpha: float = Field(default=0.01, gt=0)
    """Added to each n-gram's total. It is small because TF-IDF values are."""


def fit(job: Job, settings: Settings) -> Settings:
    return fit_classical(job, settings, learn)


def learn(problem: Problem, settings: Settings) -> Floats:
    vectors = problem.vectors[:, problem.selected]
    # The n-grams left out count as one. Else a label that alone has the selected ones is not told apart.
    rest = np.maximum(problem.vectors.sum(axis=1) - vectors.sum(axis=1), 0)
    counted = sparse.hstack([vectors, sparse.csr_array(rest[:, None])], format="csr")
    bayes = MultinomialNB(alpha=settings.alpha).fit(counted, problem.truth, problem.weights)
    ratios = bayes.feature_log_prob_[1] - bayes.feature_log_prob_[0]
    weights = np.full(problem.vectors.shape[1], ratios[-1])
    weights[problem.selected] = ratios[:-1]
    return weights
