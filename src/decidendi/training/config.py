"""What to train: a TOML file, or the same keys as a mapping."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, Field, JsonValue, ValidationError

from decidendi.corpora.options import CorpusOptions
from decidendi.errors import DecidendiError
from decidendi.runtime.manifest import Frozen, Inputs, TargetRules
from decidendi.training.variants import extended

ConfigSource = str | Path | Mapping[str, Any] | None
Settings = TypeVar("Settings", bound=BaseModel)


class Validation(Frozen):
    """The cases that choose the epoch, the calibration and the thresholds."""

    cases: Literal["auto", "dev", "latest", "recent", "random"] = "auto"
    """`auto` takes the dev split, else the latest cases where the years differ, else a random share.

    `recent` is every other one of the latest. Where base rates drift, a calibration on `latest` corrects for
    years that the model has not seen, and would correct twice once a refit has seen them.
    """
    share: float = Field(default=0.15, gt=0, lt=1)
    refit: bool = False
    """Then train again, on these cases too, with all that they chose."""


class Balance(Frozen):
    """For rare labels. Only the training cases are changed, so probabilities stay true to the corpus."""

    oversample: bool = False
    class_weights: bool = False
    half_life: float | None = Field(default=None, gt=0)
    """In years: a case that is older by so many counts for half."""


class Augment(Frozen):
    copies: int = Field(default=0, ge=0, le=100)
    """How many altered copies of each training case to add."""
    weight: float = Field(default=1.0, gt=0)
    """How much a copy counts, beside its original's 1."""
    drop_sentences: float = Field(default=0.1, ge=0, lt=1)
    drop_words: float = Field(default=0.05, ge=0, lt=1)
    swap_words: float = Field(default=0.05, ge=0, lt=1)


class SalienceSources(Frozen):
    """What lawyers dwelt on, from which to learn how to rank passages. Paths start beside the corpus."""

    headnotes: str = ""
    most_headnotes: int = Field(default=1500, ge=1)
    cited: str = ""
    judgments: str = ""
    effect_share: float = Field(default=0.3, ge=0, le=1)
    """How much a passage's measured effect counts in its rank. Salience has the rest."""
    by_paragraph: float = Field(default=0.0, ge=0, le=1)
    """How much of a sentence's salience is its paragraph's, where it is paragraphs that are cited."""
    rise: float = 0.0
    """Added to the last sentence, and less to each before it, in standard deviations."""
    stiffness: float = Field(default=10.0, gt=0)
    """The penalty on each feature's curve. Few cases need more."""


class Config(Inputs):
    name: str = ""
    recipe: str = "scan"
    court: str | None = None
    """By default the court that a public layout belongs to."""
    keep_numbers: bool = False
    without_law: bool = False
    """Whether the cases that are learnt from and validated on end before the court's recital of law."""
    screen: bool = False
    seed: int = Field(default=0, ge=0, lt=2**32)
    notice: str = ""
    about: str = ""
    """Markdown for the model card: what the model is for, and what it is not for."""
    corpus: CorpusOptions = CorpusOptions()
    validation: Validation = Validation()
    balance: Balance = Balance()
    augment: Augment = Augment()
    salience: SalienceSources | None = None
    targets: dict[str, TargetRules] = {}
    settings: dict[str, JsonValue] = {}
    """The recipe's own."""


def read_config(source: ConfigSource) -> dict[str, Any]:
    if source is None or isinstance(source, Mapping):
        return dict(source or {})
    try:
        return extended(
            tomllib.loads(Path(source).read_text(encoding="utf-8-sig")), Path(source), read_config
        )
    except OSError as error:
        raise DecidendiError(f"{source}: {error.strerror}") from None
    except ValueError as error:
        raise DecidendiError(f"{source}: not a TOML file: {error}") from None


def checked(kind: type[Settings], fields: Mapping[str, Any], what: str) -> Settings:
    """`fields` as `kind`, or one line that names the key at fault."""
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, fault["loc"]))
        cause = (
            "no such key"
            if fault["type"] == "extra_forbidden"
            else fault["msg"].removeprefix("Value error, ")
        )
        raise DecidendiError(": ".join(filter(None, [what, key, cause]))) from None
