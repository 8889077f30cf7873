"""A case's metadata as text before its facts, for any recipe."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from decidendi.courts.preparation import Prepared
from decidendi.runtime.arrays import Floats
from decidendi.runtime.manifest import Inputs

if TYPE_CHECKING:
    from decidendi.runtime.scorer import Scorer

UNKNOWN = "unknown"


def with_metadata(prepared: Prepared, inputs: Inputs) -> Prepared:
    """A sentence for each column, such as "importance 2", which stands nowhere in the document."""
    cells = prepared.document.metadata
    # With no colon between them, the name and the value make one 2-gram.
    lead = [" ".join(f"{name} {cells.get(name) or UNKNOWN}".split()) for name in inputs.metadata]
    facts = slice(None if inputs.facts else 0)
    return replace(
        prepared,
        sentences=lead + prepared.sentences[facts],
        spans=[(0, 0)] * len(lead) + prepared.spans[facts],
    )


class MetadataScorer:
    """Only the scorer inside sees the added sentences, so no offset moves and none of them is ever cited."""

    def __init__(self, scorer: "Scorer[Any]", inputs: Inputs) -> None:
        self.inner, self._inputs = scorer, inputs

    def encode(self, documents: Sequence[Prepared]) -> list[tuple[Any, int]]:
        encoded = self.inner.encode([with_metadata(one, self._inputs) for one in documents])
        return list(zip(encoded, (len(one.sentences) for one in documents), strict=True))

    def combine(self, encoded: tuple[Any, int]) -> Floats:
        return self.inner.combine(encoded[0])

    def occlude(self, encoded: tuple[Any, int]) -> Floats:
        if not self._inputs.facts:
            return np.tile(self.combine(encoded), (encoded[1], 1))
        return self.inner.occlude(encoded[0])[len(self._inputs.metadata) :]
