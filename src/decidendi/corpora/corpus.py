"""A labelled collection of cases."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from decidendi.corpora.options import Division
from decidendi.courts.court import Label
from decidendi.documents.document import Document


@dataclass(frozen=True)
class Case:
    id: str
    read_text: Callable[[], str] = field(repr=False)
    """The text stays on disk until it is needed, so a corpus may be larger than memory."""
    labels: Mapping[str, Label]
    """By target. A target that is absent is unknown for this case; an empty tuple is known to be empty."""
    split: str = "train"
    year: int | None = None
    metadata: Mapping[str, str] = field(default_factory=dict)
    published: Mapping[str, Label] | None = None
    """The labels to score against, where they differ from the repaired ones that training learns."""

    @property
    def document(self) -> Document:
        return Document(self.read_text(), self.id, self.metadata)

    @property
    def gold(self) -> Mapping[str, Label]:
        return self.labels if self.published is None else self.published


Track = Callable[[Sequence[Case]], Iterable[Case]]
"""Wraps the cases of a long loop, as a progress bar does."""


@dataclass(frozen=True)
class Benchmark:
    """A benchmark's own rule of scoring: these labels alone, each predicted above this probability."""

    labels: tuple[str, ...]
    threshold: float


@dataclass(frozen=True)
class Corpus:
    name: str
    cases: tuple[Case, ...] = field(repr=False)
    court: str | None = None
    """The court whose preparation suits these texts, where the layout tells."""
    merged: Mapping[str, str] = field(default_factory=dict)
    """For scoring only: a model's label and the coarser one that `Case.gold` uses, "P1-1" and "P1"."""
    credit: str = ""
    """Who made the data and on what terms, for the model card."""
    division: Division = field(default_factory=Division, repr=False)
    """How these cases and their splits were drawn from the source."""
    benchmark: Benchmark | None = None
    path: Path | None = field(default=None, repr=False, compare=False)
    """Where it was read from, since the files that go with it lie beside it."""

    def split(self, name: str) -> tuple[Case, ...]:
        return tuple(case for case in self.cases if case.split == name)
