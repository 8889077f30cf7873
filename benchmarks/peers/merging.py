"""Token merging (Bolya et al. 2023) on a trained checkpoint. It is here to be measured: no recipe uses it."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from decidendi.runtime.arrays import Floats, Ints
from decidendi.training.transformer import bert_layers
from decidendi.training.transformer.encoder import WindowEncoder


class MergingEncoder:
    def __init__(self, folder: Path, share: float) -> None:
        """After its attention, each layer merges tokens until `share` of them are left."""
        self._encoder, self._share = WindowEncoder.load(folder), share
        self._layers = self._encoder.layers[:-1]

    @property
    def work(self) -> float:
        """As a share of that with no merging. About half of a layer's work comes after its merge."""
        return sum(self._share ** (place + 0.5) for place in range(len(self._layers))) / len(self._layers)

    @torch.no_grad()
    def __call__(self, windows: Sequence[Ints]) -> Floats:
        return torch.cat([self._vector(torch.from_numpy(one).long()) for one in windows]).numpy()

    def _vector(self, ids: Tensor) -> Tensor:
        states, sizes = bert_layers.embed(self._encoder.model, ids[None])[0], torch.ones(len(ids), 1)
        for layer in self._layers:
            own = layer.attention.self
            query, key, value = own.query(states), own.key(states), own.value(states)
            heads = (
                part.view(1, len(states), own.num_attention_heads, -1).transpose(1, 2)
                for part in (query, key, value)
            )
            # Here and in the last layer, a merged token counts for all that it holds.
            attended = functional.scaled_dot_product_attention(*heads, sizes.log().T)
            states = layer.attention.output(attended[0].transpose(0, 1).flatten(1), states)
            states, sizes = _merged(states, sizes, key, round((1 - self._share) * len(states)))
            states = layer.output(layer.intermediate(states), states)
        states = states.repeat_interleave(sizes[:, 0].long(), dim=0)
        return self._encoder.resume(states[None], None, len(self._layers))


def _merged(states: Tensor, sizes: Tensor, keys: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """So many odd tokens join the even token whose key is most like theirs. [CLS] stays as it is."""
    if not count:
        return states, sizes
    keys = functional.normalize(keys - keys.mean(dim=0))
    likeness, nearest = (keys[1::2] @ keys[2::2].T).max(dim=1)
    chosen = likeness.topk(count).indices
    leaving, joined = 1 + 2 * chosen, 2 + 2 * nearest[chosen]
    sums, sizes = (one.index_add(0, joined, one[leaving]) for one in (states * sizes, sizes))
    kept = torch.ones(len(states), dtype=torch.bool).index_fill(0, leaving, False)
    return (sums / sizes)[kept], sizes[kept]
