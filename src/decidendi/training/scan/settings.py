"""The settings of `scan`."""

from typing import Annotated

from pydantic import Field

from decidendi.runtime.manifest import Frozen
from decidendi.training.encoders import DEFAULT_ENCODER
from decidendi.training.scan.phrases import PhraseSettings


class Settings(Frozen):
    encoder: str = DEFAULT_ENCODER
    """Gives the tokenizer, and the token vectors to start from."""
    dimensions: int = Field(default=64, gt=0)
    channels: int = Field(default=128, gt=0)
    heads: int = Field(default=16, gt=0)
    position: bool = False
    """Whether attention also sees where in the document a token stands."""
    opening: int = Field(default=0, ge=0)
    """With `position`: so many first sentences are in every sample, and some heads start out on them."""
    epochs: int | None = Field(default=None, gt=0)
    """By default 6, or more where a small corpus would make too few steps."""
    batch_size: int = Field(default=16, gt=0)
    learning_rate: float = Field(default=2e-3, gt=0)
    vector_learning_rate: float = Field(default=1e-2, ge=0)
    weight_decay: float = Field(default=0.05, ge=0)
    dropout: float = Field(default=0.2, ge=0, lt=1)
    token_dropout: float = Field(default=0.1, ge=0, lt=1)
    sentence_dropout: float = Field(default=0.0, ge=0, lt=1)
    sampled_tokens: int | None = Field(default=None, gt=0)
    """Each epoch, learn from a fresh sample of a longer case's sentences, of about this many tokens."""
    ngrams: int = Field(default=60_000, gt=0)
    phrases: PhraseSettings | None = None
    """For texts that hold the court's reasoning: the linear part reads phrases, and not TF-IDF."""
    c: float = Field(default=30.0, gt=0)
    """The inverse strength of the linear part's penalty."""
    c_by_target: dict[str, Annotated[float, Field(gt=0)]] = {}
    contrast: float = Field(default=0.5, ge=0, le=1)
    """How far that penalty is eased on the n-grams that part the labels."""
    linear_steps: int = Field(default=40, gt=0)
    gist: dict[str, Annotated[float, Field(gt=0)]] = {}
    """By target, the strength of a third part, which reads what words mean and counts most in short texts."""
    refit_network: bool = True
    """Whether a refit trains the network again, or only the linear part (much quicker)."""
    best_epoch: int | None = Field(default=None, gt=0)
    """Chosen on validation, unless given."""
    shares: dict[str, Annotated[list[float], Field(min_length=2, max_length=2)]] = {}
    """By target, the weights of the linear part and of the network. Chosen on validation, unless given."""
