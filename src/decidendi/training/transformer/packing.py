"""The windows of several documents, in one matrix with no padding."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor

from decidendi.training.transformer.precision import send


class Packing:
    """Only the steps that compare a document's windows need them side by side. Without `counts`, all the
    rows are one document's, which is how a network is exported.
    """

    def __init__(self, counts: Sequence[int] | None = None, device: str = "cpu") -> None:
        self.counts = counts
        self.mask: Tensor | None = None
        if counts is not None:
            mask = np.arange(max(counts)) < np.array(counts)[:, None]
            self.mask = send(mask, device)
            self._places = send(np.flatnonzero(mask), device)

    def spread(self, rows: Tensor, padding: float = 0.0) -> Tensor:
        """[windows, width] becomes [documents, most windows, width]."""
        if self.mask is None:
            return rows[None]
        padded = rows.new_full((self.mask.numel(), rows.shape[1]), padding)
        return padded.index_copy(0, self._places, rows).view(*self.mask.shape, -1)

    def gather(self, padded: Tensor) -> Tensor:
        """The inverse of `spread`."""
        return padded[0] if self.mask is None else padded.flatten(0, 1).index_select(0, self._places)


ONE_DOCUMENT = Packing()
