"""`adaboost`: boosted decision stumps over TF-IDF."""

import numpy as np
from pydantic import Field
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from decidendi.runtime.forest import Forest
from decidendi.training.classical import Candidates, ClassicalSettings, Learnt, Problem, fit_classical
from decidendi.training.recipe import Job
from decidendi.training.trees import as_forest


class Settings(ClassicalSettings):
    features: Candidates = (30, 1000)
    rounds: int = Field(default=200, gt=0)
    depth: int = Field(default=1, gt=0)
    learning_rate: float = Field(default=0.5, gt=0)
    tried: int = Field(default=100, gt=0)
    """How many of the features, drawn at random, each split looks at. Time grows in step with it."""


def fit(job: Job, settings: Settings) -> Settings:
    return fit_classical(job, settings, learn)


def learn(problem: Problem, settings: Settings) -> Learnt:
    stump = DecisionTreeClassifier(
        max_depth=settings.depth, max_features=min(settings.tried, len(problem.selected))
    )
    booster = AdaBoostClassifier(
        stump, n_estimators=settings.rounds, learning_rate=settings.learning_rate, random_state=problem.seed
    )
    vectors = problem.vectors[:, problem.selected].toarray(order="F")
    try:
        booster.fit(vectors, problem.truth, problem.weights)
    except ValueError as error:
        if "worse than random" not in str(error):
            raise
        # No n-gram tells anything about this label, which is left at its base rate.
        return np.zeros(problem.vectors.shape[1])
    trees = [estimator.tree_ for estimator in booster.estimators_]
    return Forest.joined(
        [
            as_forest(tree, problem.selected, say * (2 * tree.value[:, 0].argmax(axis=1) - 1))
            for tree, say in zip(trees, booster.estimator_weights_, strict=False)
        ]
    )
