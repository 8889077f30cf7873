"""`tree`: a decision tree over TF-IDF."""

from typing import Any

import numpy as np
from pydantic import Field
from scipy.special import logit
from sklearn.tree import DecisionTreeClassifier

from decidendi.runtime.arrays import Floats
from decidendi.runtime.forest import Forest
from decidendi.training.classical import Candidates, ClassicalSettings, Problem, fit_classical
from decidendi.training.recipe import Job
from decidendi.training.trees import as_forest


class Settings(ClassicalSettings):
    features: Candidates = (30, 1000)
    depth: int = Field(default=12, gt=0)
    leaf_cases: int = Field(default=5, gt=0)
    """The fewest training cases in a leaf."""
    shrinkage: float = Field(default=50.0, ge=0)
    """A split of this many cases is believed by half."""


def fit(job: Job, settings: Settings) -> Settings:
    return fit_classical(job, settings, learn)


def learn(problem: Problem, settings: Settings) -> Forest:
    grower = DecisionTreeClassifier(
        criterion="entropy",
        max_depth=settings.depth,
        min_samples_leaf=settings.leaf_cases,
        random_state=problem.seed,
    )
    tree = grower.fit(problem.vectors[:, problem.selected].toarray(), problem.truth, problem.weights).tree_
    return as_forest(tree, problem.selected, logit(_shrunk(tree, settings.shrinkage).clip(1e-4, 1 - 1e-4)))


def _shrunk(tree: Any, strength: float) -> Floats:
    """Each node's rate, drawn to its ancestors' (hierarchical shrinkage): a pure leaf is no certainty."""
    rates = tree.value[:, 0, 1]
    shrunk: Floats = rates.copy()
    # A node is numbered before its children.
    for node in np.flatnonzero(tree.children_left >= 0):
        children = [tree.children_left[node], tree.children_right[node]]
        belief = 1 / (1 + strength / tree.n_node_samples[node])
        shrunk[children] = shrunk[node] + belief * (rates[children] - rates[node])
    return shrunk
