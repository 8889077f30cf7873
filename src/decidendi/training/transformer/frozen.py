"""The layers that do not learn, run on a CPU apart from the rest: in int8 where that pays."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.window_reader import GraphEncoder
from decidendi.runtime.windows import Layout
from decidendi.training.progress import Progress
from decidendi.training.transformer.encoder import WindowEncoder
from decidendi.training.transformer.graphs import SAMPLES, drift, export_in_int8
from decidendi.training.transformer.passes import encoder_inputs
from decidendi.training.transformer.precision import mixed_precision

FEWEST_TOKENS_FOR_INT8 = 50_000
"""Fewer would hardly repay the export."""
MOST_STATE_DRIFT = 0.25


class FrozenLayers(nn.Module):
    def __init__(self, encoder: WindowEncoder, count: int, layout: Layout) -> None:
        super().__init__()
        self.encoder, self.count, self._layout = encoder, count, layout
        self._graph: GraphEncoder | None = None

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> Tensor:
        return self.encoder.begin(ids, mask, self.count)

    def states(self, windows: Sequence[Ints]) -> list[Floats]:
        """For each window: [tokens, width], in half precision, and with no dropout."""
        if self._graph:
            return [one[0].astype(np.float16) for one in self._graph.each(windows)]
        training = self.encoder.training
        self.encoder.eval()
        with torch.no_grad(), mixed_precision("cpu"):
            states = [self(*encoder_inputs(self._layout, [one], "cpu"))[0].half().numpy() for one in windows]
        self.encoder.train(training)
        return states

    def try_int8(self, windows: Sequence[Ints], progress: Progress) -> None:
        """The first windows set its scales. It is used if it stays near to torch on the last."""
        with tempfile.TemporaryDirectory() as scratch:
            graph = export_in_int8(self, self._layout, windows[:SAMPLES], Path(scratch), progress)
        if graph:
            [exact], [[rounded]] = self.states(windows[-1:]), graph.each(windows[-1:])
            moved = drift(exact.astype(np.float32), rounded)
            self._graph = graph if moved <= MOST_STATE_DRIFT else None
            progress.note(
                f"int8 changes the frozen layers' output by {moved:.0%} of its spread, "
                f"so they will run in {'int8' if self._graph else 'torch'}."
            )
