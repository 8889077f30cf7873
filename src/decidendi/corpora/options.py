"""How a corpus is read. A model keeps these, so that `evaluate` reads a corpus as training did."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class CorpusOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    labels: tuple[str, ...] = ()
    """The targets: columns of a table. Empty means `label`, or all that a public layout has."""
    task: Literal["judgments", "published"] = "judgments"
    """For the 2019 ECHR corpus. `published` counts an admissibility decision as "no violation"."""
