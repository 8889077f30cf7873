"""Any number of windows go through an encoder, in passes of like length."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from decidendi.runtime.arrays import Ints
from decidendi.runtime.windows import Layout
from decidendi.training.transformer.precision import send

# A GPU wants much work at once, and a CPU as much as fits in its cache.
_PASS_TOKENS = {"cuda": 65_536, "cpu": 2_048}


def in_passes(
    lengths: Sequence[int], run: Callable[[list[int]], Tensor], tokens: int, padded: bool, device: str
) -> Tensor:
    """`run` is given the indexes of each pass's windows. Its rows come back in the order of `lengths`."""
    groups = list(plan_passes(lengths, tokens, padded))
    rows = torch.cat([run(group) for group in groups])
    return rows.index_select(0, send(np.concatenate(groups).argsort(), device))


def plan_passes(lengths: Sequence[int], tokens: int, padded: bool) -> Iterator[list[int]]:
    """Longest first, at most `tokens` a pass. Those of full length never share one with padded windows, so
    that they need no mask, and without `padded` no others do.
    """
    group: list[int] = []
    full = max(lengths)
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        longest = lengths[group[0] if group else index]
        apart = lengths[index] < longest and (longest == full or not padded)
        if group and (apart or (len(group) + 1) * longest > tokens):
            yield group
            group = []
        group.append(index)
    yield group


def pass_tokens(device: str) -> int:
    return _PASS_TOKENS[device]


def padded_lengths(layout: Layout, windows: Sequence[Ints]) -> list[int]:
    return [layout.size if layout.fixed_length else len(window) for window in windows]


def encoder_inputs(layout: Layout, windows: Sequence[Ints], device: str) -> tuple[Tensor, Tensor | None]:
    ids, mask = layout.pad(windows)
    return send(ids, device), None if mask.all() else send(mask, device)
