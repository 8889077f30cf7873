"""The one shape of every model, and which class runs each recipe's folder."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any, Protocol, TypeVar

import numpy as np

from decidendi.courts.preparation import Prepared
from decidendi.errors import DecidendiError
from decidendi.runtime.arrays import Floats
from decidendi.runtime.devices import check_device
from decidendi.runtime.inputs import InputsScorer
from decidendi.runtime.manifest import Inputs, Manifest

Encoded = TypeVar("Encoded")

_ENCODED_AT_ONCE = 32


class Scorer(Protocol[Encoded]):
    """Scores are raw, with one column for each label of each target, in the manifest's order."""

    def encode(self, documents: Sequence[Prepared]) -> list[Encoded]:
        """The costly step. What it makes of a document never depends on the other documents."""

    def combine(self, encoded: Encoded) -> Floats:
        """The document's scores: [columns]."""

    def occlude(self, encoded: Encoded) -> Floats:
        """The scores with each sentence masked in turn: [sentences, columns]."""


def raw_scores(scorer: Scorer[Any], documents: Iterable[Prepared]) -> Floats:
    """[documents, columns]. Only a few are encoded at a time."""
    scores: list[Floats] = []
    stream = iter(documents)
    while batch := list(islice(stream, _ENCODED_AT_ONCE)):
        scores += map(scorer.combine, scorer.encode(batch))
    return np.array(scores)


# Imported on demand, so that no model pays for the start-up of another's libraries.
_SCORERS = {
    "scan": "scan:ScanScorer",
    **dict.fromkeys(("svm", "tree", "bayes", "adaboost"), "classical:ClassicalScorer"),
    "ensemble": "ensemble:EnsembleScorer",
    "windows": "transformer:WindowsScorer",
    "hierarchical": "transformer:HierarchicalScorer",
}


def open_scorer(
    folder: Path, manifest: Manifest, device: str = "auto", cache: Path | None = None
) -> Scorer[Any]:
    """`device` and `cache` are for the scorers that say `heavy`. The others are quickest on a CPU."""
    check_device(device)
    if manifest.recipe not in _SCORERS:
        raise DecidendiError(f"{folder}: this version of decidendi has no recipe {manifest.recipe!r}")
    module, name = _SCORERS[manifest.recipe].split(":")
    kind = getattr(import_module(f"decidendi.runtime.{module}"), name)
    scorer: Scorer[Any] = kind(folder, manifest, *([device, cache] if getattr(kind, "heavy", False) else []))
    return scorer if manifest.inputs == Inputs() else InputsScorer(scorer, manifest.inputs)
