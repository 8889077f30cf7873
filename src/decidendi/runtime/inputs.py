"""For any recipe, other inputs than the whole facts: metadata before them, or only some of them."""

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


def as_read(prepared: Prepared, inputs: Inputs) -> Prepared:
    """Each column becomes a sentence, such as "importance 2", which stands nowhere in the document."""
    cells = prepared.document.metadata
    # With no colon between them, the name and the value make one 2-gram.
    lead = [" ".join(f"{name} {cells.get(name) or UNKNOWN}".split()) for name in inputs.metadata]
    return replace(
        prepared,
        sentences=lead + prepared.sentences[inputs.sentences],
        spans=[(0, 0)] * len(lead) + prepared.spans[inputs.sentences],
    )


class InputsScorer:
    """Only the scorer inside sees the added sentences, so no offset moves and none of them is ever cited."""

    def __init__(self, scorer: "Scorer[Any]", inputs: Inputs) -> None:
        self.inner, self._inputs = scorer, inputs

    def encode(self, documents: Sequence[Prepared]) -> list[tuple[Any, int]]:
        encoded = self.inner.encode([as_read(one, self._inputs) for one in documents])
        return list(zip(encoded, (len(one.sentences) for one in documents), strict=True))

    def combine(self, encoded: tuple[Any, int]) -> Floats:
        return self.inner.combine(encoded[0])

    def occlude(self, encoded: tuple[Any, int]) -> Floats:
        scores = np.tile(self.combine(encoded), (encoded[1], 1))
        if self._inputs.facts:
            scores[self._inputs.sentences] = self.inner.occlude(encoded[0])[len(self._inputs.metadata) :]
        return scores
