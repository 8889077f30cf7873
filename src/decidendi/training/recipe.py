"""What a recipe is given, and where each one is found."""

from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from decidendi.errors import DecidendiError
from decidendi.runtime.manifest import Frozen, Target
from decidendi.training.examples import Examples
from decidendi.training.progress import Progress
from decidendi.training.team import Team

RECIPES = ("scan", "svm", "tree", "bayes", "adaboost", "ensemble", "windows", "hierarchical")
"""The modules of `recipes`. Each one's scorer is named in `runtime/scorer.py`."""


@dataclass(frozen=True)
class Job:
    targets: tuple[Target, ...]
    train: Examples
    validation: Examples
    """Empty in a refit, whose settings already hold all that validation chose."""
    folder: Path
    """Where the recipe writes the files that its scorer reads."""
    seed: int
    progress: Progress
    device: str = "cpu"
    """`cpu` or `cuda`."""
    cache: Path | None = None
    """A folder for costly steps that a later run may share. No case text goes in it."""
    refit: bool = False
    """Whether the model is to be trained again, on the validation cases too."""
    learnt_validation: set[int] = field(default_factory=set)
    """The recipe adds the rows of `validation` that it learns from. They then calibrate nothing."""
    team: Team = field(default_factory=Team)
    checkpoints: Path | None = None
    """The folder in which the loop keeps a file for each kind of learner."""

    def apart(self, name: str) -> "Job":
        """For a part of the training that may use the same kind of learner as another part."""
        return replace(self, checkpoints=self.checkpoints / name if self.checkpoints else None)


class Recipe(Protocol):
    """A module of `recipes`."""

    Settings: type[Frozen]

    def fit(self, job: Job, settings: Any) -> Frozen:
        """Train and write the model. Returns the settings, with whatever validation chose filled in."""


def get_recipe(name: str) -> Recipe:
    if name not in RECIPES:
        raise DecidendiError(f"unknown recipe {name!r}: give {', '.join(RECIPES)}")
    recipe: Recipe = import_module(f"decidendi.training.recipes.{name}")
    return recipe
