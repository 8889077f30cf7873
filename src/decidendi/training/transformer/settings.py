"""The settings of `windows`, which are also those of level 1 of `hierarchical`."""

from typing import Literal, Self

from pydantic import Field, model_validator

from decidendi.runtime.manifest import Frozen
from decidendi.training.encoders import DEFAULT_ENCODER

PoolingName = Literal["attention", "max", "mean", "vote"]


class Pretraining(Frozen):
    """Masked-language-model training on the training cases, before any label is seen."""

    epochs: int = Field(default=0, ge=0)
    batch_size: int = Field(default=16, gt=0)
    learning_rate: float = Field(default=5e-5, gt=0)
    masked: float = Field(default=0.15, gt=0, lt=1)


class WindowSettings(Frozen):
    encoder: str = DEFAULT_ENCODER
    window: int | None = Field(default=None, ge=8)
    """Tokens, the special ones included. By default 512, or the encoder's limit if that is lower."""
    overlap: int | None = Field(default=None, ge=0)
    """The tokens that a window shares with the next. By default a tenth of the window."""
    max_windows: int | None = Field(default=None, gt=0)
    """Read no further. Only for comparison with models that truncate."""
    pooling: PoolingName = "attention"
    learn_from: Literal["documents", "windows"] = "documents"
    """Whether the loss is on each document's pooled scores, or on each window with its document's labels."""
    peaks: int = Field(default=32, ge=0)
    """Features of single tokens, each at its soft maximum in the window, that are read beside [CLS]."""
    trained_layers: int | Literal["all", "auto"] = "auto"
    """How many of the top layers learn. `auto` is all on a GPU, and the last one on a CPU."""
    epochs: int | None = Field(default=None, gt=0)
    """By default 4, or more where a small corpus would make too few steps."""
    batch_size: int | None = Field(default=None, gt=0)
    """Of documents or windows, as `learn_from` says. By default 16, or 8 in a small corpus."""
    learning_rate: float = Field(default=5e-5, gt=0)
    head_learning_rate: float = Field(default=2e-4, gt=0)
    """For the layer that scores [CLS]."""
    peak_learning_rate: float = Field(default=1e-2, gt=0)
    weight_decay: float = Field(default=0.01, ge=0)
    attention_dropout: bool = False
    """Keep the encoder's dropout of attention weights, which rules out the fast attention of a CPU."""
    patience: int | None = Field(default=None, gt=0)
    """Stop after so many epochs that are no better on validation."""
    pretraining: Pretraining = Pretraining()
    best_epoch: int | None = Field(default=None, gt=0)
    """Chosen on validation, unless given."""
    int8: bool | None = None
    """Whether a CPU runs the encoder in int8. Unless given: yes, if it answers as fp32 does."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.window and self.overlap and self.overlap >= self.window:
            raise ValueError(
                f"an overlap of {self.overlap} tokens must be less than the window's {self.window}"
            )
        if self.learn_from == "windows" and self.pooling == "attention":
            raise ValueError("attention is learnt from documents: with windows, pool by mean, max or vote")
        if isinstance(self.trained_layers, int) and self.trained_layers < 0:
            raise ValueError("trained_layers cannot be negative")
        return self
