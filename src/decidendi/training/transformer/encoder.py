"""A pretrained encoder with its heads: windows become vectors."""

import json
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
import transformers
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from decidendi.runtime.window_reader import ARCHITECTURE, WEIGHTS
from decidendi.training.transformer import bert_layers


class Shape(NamedTuple):
    """A window's vector: its scores, its attention logits and, if `layers` is not 0, what level 3 reads."""

    columns: int
    width: int
    layers: int
    """How many of the last layers give their [CLS] vector."""
    peaks: int

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / ARCHITECTURE).read_bytes())["shape"])

    @property
    def size(self) -> int:
        return 2 * self.columns + (self.layers * self.width + self.peaks if self.layers else 0)


class Peaks(nn.Module):
    """Features of single tokens, each at its soft maximum in the window.

    From a hundred cases, [CLS] does not learn to find one sentence among 500 tokens, and these do. Some start
    small, where the soft maximum is a mean and every token has a gradient, and some large, where a rare
    token already stands out.
    """

    centre: Tensor
    spread: Tensor

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(shape.width))
        self.register_buffer("spread", torch.ones(shape.width))
        self.features, self.head = (
            nn.Linear(shape.width, shape.peaks),
            nn.Linear(shape.peaks, 2 * shape.columns),
        )
        self.features.weight.data *= torch.logspace(-0.7, 0.7, shape.peaks)[:, None]
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    def standardise(self, tokens: Tensor) -> None:
        """What all tokens have in common would drown the gradient of the few that matter."""
        self.centre.copy_(tokens.mean(dim=0))
        self.spread.copy_(tokens.std(dim=0) + 1e-4)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        weight = self.features.weight / self.spread
        features = functional.linear(states - self.centre, weight, self.features.bias).float()
        if mask is None:
            return features.logsumexp(dim=1) - torch.ones_like(features[:, :, :1]).sum(dim=1).log()
        features = features.masked_fill(~mask[:, :, None], -torch.inf)
        return features.logsumexp(dim=1) - mask.float().sum(dim=1, keepdim=True).log()


class WindowEncoder(nn.Module):
    """Scores come from [CLS] and from peaks. Those are read below the last layer, which is then needed for
    [CLS] alone.
    """

    def __init__(self, model: Any, shape: Shape) -> None:
        super().__init__()
        if getattr(model, "pooler", None) is not None:
            model.pooler = None
        self.model, self.shape = model, shape
        self.direct = model.config.model_type in bert_layers.FAMILY and not model.config.is_decoder
        self.peaks = Peaks(shape) if shape.peaks else None
        self.dropout = nn.Dropout(0.1)
        self.head = nn.Linear(shape.width, 2 * shape.columns)
        nn.init.zeros_(self.head.weight[0 if shape.peaks else shape.columns :])

    @property
    def layers(self) -> list[nn.Module]:
        count = self.model.config.num_hidden_layers
        lists = (one for one in self.model.modules() if isinstance(one, nn.ModuleList) and len(one) == count)
        return list(next(lists, [self.model]))

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> Tensor:
        """[windows, shape.size]. `mask` is False at padding, and None where there is none."""
        return self._vectors(*self.read(ids, mask), mask)

    def read(self, ids: Tensor, mask: Tensor | None) -> tuple[list[Tensor], Tensor]:
        """Each layer's [CLS] vector, and the token states below the last layer."""
        if self.direct:
            return self.read_from(bert_layers.embed(self.model, ids), mask, 0)
        given = torch.ones_like(ids) if mask is None else mask.long()
        layers = self.model(input_ids=ids, attention_mask=given, output_hidden_states=True).hidden_states
        # BigBird pads to whole blocks.
        layers = [states[:, : ids.shape[1]] for states in layers]
        summaries = [states[:, -1 if self.model.config.model_type == "xlnet" else 0] for states in layers]
        # In an encoder that normalises before each layer, the inner states grow very large.
        *inner, states = (
            functional.layer_norm(one, [self.shape.width]) for one in [*summaries[:-1], layers[-2]]
        )
        return [*inner, summaries[-1]], states

    def begin(self, ids: Tensor, mask: Tensor | None, layers: int) -> Tensor:
        """The token states after so many layers. Like `resume`, only for an encoder that is `direct`."""
        states = bert_layers.embed(self.model, ids)
        for layer in self.model.encoder.layer[:layers]:
            states = bert_layers.whole_layer(layer, states, mask)
        return states

    def resume(self, states: Tensor, mask: Tensor | None, layers: int) -> Tensor:
        return self._vectors(*self.read_from(states, mask, layers), mask)

    def read_from(self, states: Tensor, mask: Tensor | None, layers: int) -> tuple[list[Tensor], Tensor]:
        *inner, last = self.model.encoder.layer[layers:]
        summaries = []
        for layer in inner:
            states = bert_layers.whole_layer(layer, states, mask)
            summaries.append(states[:, 0])
        return [*summaries, bert_layers.first_token_layer(last, states, mask)], states

    def _vectors(self, summaries: list[Tensor], states: Tensor, mask: Tensor | None) -> Tensor:
        peaks = [] if self.peaks is None else [self.peaks(states, mask)]
        with torch.autocast(states.device.type, enabled=False):
            scores: Tensor = self.head(self.dropout(summaries[-1].float()))
            if self.peaks is not None:
                scores = scores + self.peaks.head(self.dropout(peaks[0]))
        if not self.shape.layers:
            return scores
        return torch.cat([scores, *(one.float() for one in summaries[-self.shape.layers :]), *peaks], dim=1)

    def save(self, folder: Path) -> None:
        config = json.loads(self.model.config.to_json_string(use_diff=False))
        config.pop("_name_or_path", None)
        described = json.dumps({"shape": self.shape._asdict(), "encoder": config}, indent=1)
        (folder / ARCHITECTURE).write_text(described + "\n", encoding="utf-8")
        save_weights(self, folder / WEIGHTS)

    @classmethod
    def load(cls, folder: Path) -> Self:
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        config = transformers.AutoConfig.for_model(
            **json.loads((folder / ARCHITECTURE).read_bytes())["encoder"]
        )
        model = transformers.AutoModel.from_config(config, trust_remote_code=False)  # type: ignore[no-untyped-call]
        encoder = cls(model, Shape.read(folder))
        encoder.load_state_dict(load_file(folder / WEIGHTS))
        return encoder.eval()


def save_weights(module: nn.Module, path: Path) -> None:
    # Copies, since an LSTM on a GPU keeps all its weights in one buffer.
    save_file(
        {name: one.to("cpu", copy=True).contiguous() for name, one in module.state_dict().items()}, path
    )
