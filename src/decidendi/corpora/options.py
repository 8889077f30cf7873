"""How a corpus is read. A model keeps these, so that `evaluate` reads a corpus as training did."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from decidendi.documents.columns import Columns


class Division(BaseModel):
    """Which cases are used, and in which split."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    split: Literal["official", "random", "date"] = "official"
    """`random` and `date` pool the corpus's own splits, and divide them into train and test."""
    test_share: float = Field(default=0.3, gt=0, lt=1)
    sample: int | None = Field(default=None, gt=0)
    """Keep at most this many cases of each split."""
    seed: int = 0
    """Apart from the seed of training, so that models of several seeds share one test split."""
    digest: str = ""
    """Of the texts that were divided. Training fills it in, and any other corpus is then left as it is."""

    @property
    def changes_anything(self) -> bool:
        return self.split != "official" or self.sample is not None

    @property
    def division(self) -> "Division":
        return Division(**{name: getattr(self, name) for name in Division.model_fields})

    def same_way(self, other: "Division") -> bool:
        return self.model_dump(exclude={"digest"}) == other.model_dump(exclude={"digest"})


class CorpusOptions(Division):
    labels: tuple[str, ...] = ()
    """The targets: columns of a table. Empty means `label`, or all that a public layout has."""
    text_column: str | None = None
    id_column: str | None = None
    multi_label: tuple[str, ...] = ()
    """Columns that are multi-label even if no cell holds a list, so that an empty cell means no labels."""
    task: Literal["judgments", "published"] = "judgments"
    """For the 2019 ECHR corpus. `published` counts an admissibility decision as "no violation"."""
    repair: bool = True
    """For that corpus too. Without it a model learns the corpus's own labels, as the published ones did."""

    @property
    def columns(self) -> Columns:
        return Columns(self.text_column, self.id_column)
