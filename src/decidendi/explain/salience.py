"""How likely a lawyer is to dwell on each sentence, whatever the prediction."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from decidendi.courts.preparation import Prepared
from decidendi.errors import DecidendiError
from decidendi.explain.salience_features import Wording, features
from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.manifest import Manifest

FILE = "salience.safetensors"
VERSION = 1
"""Of the file, and of the features that its weights belong to."""


def bend(values: Floats, knots: Floats) -> Floats:
    """Each feature as a run of ramps between its knots, so that a linear model can learn any curve of it."""
    ramps: Floats = (values[:, :, None] - knots[:, :-1]) / np.maximum(np.diff(knots), 1e-6)
    return ramps.clip(0, 1).reshape(len(values), -1)


@dataclass(frozen=True)
class Salience:
    """Two linear models: one scores a sentence's words, and one adds curves of that score and the rest."""

    words: Floats
    rarity: Floats
    knots: Floats
    curves: Floats
    effect_share: Floats
    """One number: how much the measured effect counts in a passage's rank, salience having the rest."""
    shaping: Floats
    """Two numbers: the share of a score that is its paragraph's mean, and the rise towards the end."""
    trained_on: Ints
    """The fingerprints of the cases that it learnt from."""

    def score(self, wording: Wording) -> Floats:
        """A score for each sentence. Only the differences within a document mean anything."""
        found = features(wording, wording.score(self.words), self.rarity)
        own = np.einsum("sr,r->s", bend(found, self.knots), self.curves)
        (by_paragraph, rise), paragraph = self.shaping, wording.paragraph
        means = (np.bincount(paragraph, own) / np.bincount(paragraph))[paragraph]
        scores: Floats = own + by_paragraph * (means - own) + rise * own.std() * np.linspace(0, 1, len(own))
        return scores

    def __call__(self, prepared: Prepared) -> Floats:
        return self.score(Wording.of(prepared))

    def save(self, folder: Path) -> None:
        arrays = {field.name: np.ascontiguousarray(getattr(self, field.name)) for field in fields(self)}
        (folder / FILE).write_bytes(save(arrays | {"version": np.array([VERSION])}))


def load_salience(folder: Path, manifest: Manifest) -> Salience | None:
    """None where the model has none."""
    if FILE not in manifest.files:
        return None
    arrays = load_file(folder / FILE)
    if (version := arrays.pop("version")[0]) != VERSION:
        raise DecidendiError(f"{folder}: {FILE} has format {version}, which this decidendi cannot read")
    return Salience(**arrays)
