"""Runs an `ensemble`: a weighted sum of the scores of its members, each in a folder of its own."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import JsonValue

from decidendi.courts.preparation import Prepared
from decidendi.runtime.arrays import Floats
from decidendi.runtime.manifest import Frozen, Inputs, Manifest
from decidendi.runtime.scorer import open_scorer


class Member(Inputs):
    recipe: str
    settings: dict[str, JsonValue] = {}

    def folder(self, ensemble: Path, place: int) -> Path:
        return ensemble / f"{place + 1}-{self.recipe}"

    def manifest(self, ensemble: Manifest) -> Manifest:
        return ensemble.model_copy(
            update={"recipe": self.recipe, "settings": self.settings, "inputs": self.inputs}
        )


class Stack(Frozen):
    members: tuple[Member, ...]
    shares: dict[str, list[float]] = {}
    """By target, the weight of each member. Chosen on validation, unless given."""


class EnsembleScorer:
    heavy = True

    def __init__(self, folder: Path, manifest: Manifest, device: str, cache: Path | None) -> None:
        stack = Stack.model_validate({name: manifest.settings[name] for name in Stack.model_fields})
        self._scorers = [
            open_scorer(member.folder(folder, place), member.manifest(manifest), device, cache)
            for place, member in enumerate(stack.members)
        ]
        self._shares = np.array([stack.shares[t.name] for t in manifest.targets for _ in t.labels]).T

    def encode(self, documents: Sequence[Prepared]) -> list[tuple[Any, ...]]:
        return list(zip(*(scorer.encode(documents) for scorer in self._scorers), strict=True))

    def combine(self, encoded: tuple[Any, ...]) -> Floats:
        return self._add(scorer.combine(own) for scorer, own in zip(self._scorers, encoded, strict=True))

    def occlude(self, encoded: tuple[Any, ...]) -> Floats:
        return self._add(scorer.occlude(own) for scorer, own in zip(self._scorers, encoded, strict=True))

    def _add(self, parts: Iterable[Floats]) -> Floats:
        total: Floats = np.sum(
            [part * share for part, share in zip(parts, self._shares, strict=True)], axis=0
        )
        return total
