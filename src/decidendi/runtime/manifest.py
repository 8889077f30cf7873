"""`manifest.json`: all that a model folder says about itself."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationInfo, field_validator, model_validator

from decidendi.corpora.options import CorpusOptions
from decidendi.documents.row import column_key

FORMAT_VERSION = 1


class Frozen(BaseModel):
    """Settings that cannot change, and in which a misspelt name is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class TargetRules(Frozen):
    """What a target's answers must respect. A config sets these under `[targets.NAME]`."""

    title: str = ""
    """The heading that people see."""
    min_words: int = 0
    """A shorter text gives too little to go on, and the target is withheld."""
    within: str | None = None
    """A multi-label target that holds all of this one's labels: what is violated is also at issue."""
    details: tuple[str, str] | None = None
    """A target and its label that hold just when this target has a label: ("outcome", "violation")."""
    tune_threshold: bool = False
    """For two labels: cut where validation macro-F1 is best, though the less likely label may then win."""


class HeldOut(Frozen):
    """How a target's probabilities fared on cases that the model did not learn from."""

    source: Literal["validation", "test"]
    bins: dict[str, tuple[tuple[int, ...], tuple[int, ...]]]
    """For each label, over equal ranges of probability: the cases scored so, and those that had the label."""


class Target(TargetRules):
    """One question that a model answers. Its scores are a run of columns, one for each label."""

    name: str
    kind: Literal["single", "multi"]
    labels: tuple[str, ...]
    base_rates: tuple[float, ...]
    """The share of the training cases that have each label."""
    scale: float = 1.0
    biases: tuple[float, ...]
    """Calibration: a label's logit is `scale * score + bias`."""
    threshold: float = 0.5
    """The least probability at which a label is predicted; of two single labels, the second."""
    never_empty: bool = False
    """Nearly every training case had a label, so the likeliest is predicted even below the threshold."""
    held_out: HeldOut | None = None


class Inputs(Frozen):
    """What a model reads of a case."""

    metadata: tuple[str, ...] = ()
    """Columns that are written as text before the facts."""
    facts: bool = True
    """Without them, it is a model of the metadata alone."""
    first_sentences: int | None = Field(default=None, gt=0)
    """Read no more of the facts: to see what an opening gives away, or for one member of an ensemble."""

    @field_validator("metadata")
    @classmethod
    def _as_keys(cls, columns: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(column_key, columns)))

    @model_validator(mode="after")
    def _reads_something(self) -> Self:
        if not self.facts and not self.metadata:
            raise ValueError("with facts = false, metadata must name a column")
        return self

    @property
    def inputs(self) -> "Inputs":
        return Inputs(**{name: getattr(self, name) for name in Inputs.model_fields})

    @property
    def sentences(self) -> slice:
        """Those of the facts that are read."""
        return slice(self.first_sentences if self.facts else 0)


class Manifest(Frozen):
    format_version: int = FORMAT_VERSION
    name: str
    recipe: str
    court: str | None
    keep_numbers: bool = False
    """Whether the model reads paragraph numbers: a leak, kept only to compare with published figures."""
    screen: bool = False
    """Whether to withhold every target for a text that is not English prose about a legal case."""
    inputs: Inputs = Inputs()
    needs: tuple[str, ...] = ()
    """Every column of metadata that the model, or any member of it, reads."""
    notice: str = ""
    """One line on what the figures mean, shown with every answer."""
    targets: tuple[Target, ...]
    corpus: CorpusOptions = Field(default=CorpusOptions(), validate_default=True)
    settings: dict[str, JsonValue] = {}
    """The recipe's settings as trained, which its scorer reads back."""
    validation: dict[str, dict[str, float]] = {}
    """By target, the figures on the validation cases, from before any refit."""
    files: dict[str, int] = {}
    """Each data file and its CRC-32, so that a missing or damaged one is named on loading."""

    @field_validator("corpus")
    @classmethod
    def _with_multi_label(cls, corpus: CorpusOptions, info: ValidationInfo) -> CorpusOptions:
        """A test table may hold no list at all, and its empty cells still mean no labels."""
        names = tuple(target.name for target in info.data.get("targets", ()) if target.kind == "multi")
        return corpus.model_copy(update={"multi_label": names})

    def target(self, name: str) -> Target:
        return next(target for target in self.targets if target.name == name)
