"""The layers of BERT and its like, run directly: some and not all, and the last for [CLS] alone."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

FAMILY = {"bert", "camembert", "electra", "roberta", "xlm-roberta"}


def embed(model: Any, ids: Tensor) -> Tensor:
    states: Tensor = model.embeddings(input_ids=ids, token_type_ids=torch.zeros_like(ids))
    return model.embeddings_project(states) if hasattr(model, "embeddings_project") else states


def whole_layer(layer: Any, states: Tensor, mask: Tensor | None) -> Tensor:
    """[windows, tokens, width], in and out."""
    own = layer.attention.self
    parts, heads = (own.query(states), own.key(states), own.value(states)), own.num_attention_heads
    if torch.onnx.is_in_onnx_export():
        return _finish(layer, _FusedAttention.apply(*parts, heads), states)  # type: ignore[no-untyped-call]
    return _finish(layer, attend(*parts, heads, mask, own.dropout.p if own.training else 0.0), states)


def first_token_layer(layer: Any, states: Tensor, mask: Tensor | None) -> Tensor:
    """[windows, width]: what `whole_layer` gives for the first token, at a fiftieth of the cost.

    With one query, the key weights can be applied to it and the value weights to the attended sum, so that
    neither is applied to every token. The key bias moves all of a head's logits alike.
    """
    own, first = layer.attention.self, states[:, 0]
    heads, size = own.num_attention_heads, own.attention_head_size
    query = own.query(first).view(-1, heads, size).transpose(0, 1) * size**-0.5
    probes = (query @ own.key.weight.view(heads, size, -1)).transpose(0, 1)
    logits = probes @ states.transpose(1, 2)
    if mask is not None:
        logits = logits.masked_fill(~mask[:, None], -torch.inf)
    attention = own.dropout(logits.softmax(dim=2))
    values = (attention @ states).transpose(0, 1) @ own.value.weight.view(heads, size, -1).transpose(1, 2)
    values = values.transpose(0, 1) + attention.sum(dim=2, keepdim=True) * own.value.bias.view(heads, size)
    return _finish(layer, values.flatten(1), first)


def attend(
    query: Tensor, key: Tensor, value: Tensor, heads: int, mask: Tensor | None, dropout: float
) -> Tensor:
    """Multi-head attention over [rows, places, width]."""
    query, key, value = (
        part.reshape(part.shape[0], part.shape[1], heads, -1).transpose(1, 2) for part in (query, key, value)
    )
    allowed = None if mask is None else mask[:, None, None]
    return (
        functional.scaled_dot_product_attention(query, key, value, allowed, dropout)
        .transpose(1, 2)
        .flatten(2)
    )


def _finish(layer: Any, attended: Tensor, states: Tensor) -> Tensor:
    states = layer.attention.output(attended, states)
    finished: Tensor = layer.output(layer.intermediate(states), states)
    return finished


class _FusedAttention(torch.autograd.Function):
    """Exports as ONNX Runtime's own attention, which never holds the whole matrix of weights."""

    @staticmethod
    def forward(context: Any, query: Tensor, key: Tensor, value: Tensor, heads: int) -> Tensor:
        return attend(query, key, value, heads, None, 0.0)

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, heads: int) -> Any:
        node = graph.op("com.microsoft::MultiHeadAttention", query, key, value, num_heads_i=heads)
        return node.setType(query.type())
