"""What a model says of one document."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from decidendi.courts.court import Label, label_record
from decidendi.courts.preparation import Prepared


@dataclass(frozen=True)
class Answer:
    predicted: Label
    probabilities: Mapping[str, float]
    """Of every label."""

    def to_record(self) -> dict[str, Any]:
        return {"predicted": label_record(self.predicted), "probabilities": dict(self.probabilities)}


@dataclass(frozen=True)
class Withheld:
    reason: str

    def to_record(self) -> dict[str, Any]:
        return {"withheld": self.reason}


@dataclass(frozen=True)
class Prediction:
    prepared: Prepared = field(repr=False)
    """The document, and what was set aside in it."""
    targets: Mapping[str, Answer | Withheld]
    draw: Callable[["Prediction"], str] | None = field(default=None, repr=False, compare=False, kw_only=True)
    """Makes the HTML that a notebook shows. `Model` sets it, since that takes the manifest."""

    def _repr_html_(self) -> str | None:
        return self.draw(self) if self.draw else None

    @property
    def id(self) -> str:
        return self.prepared.document.id

    @property
    def stated(self) -> Mapping[str, Label]:
        """The labels that the document's own ruling states. The model did not read them."""
        return self.prepared.stated

    def to_record(self) -> dict[str, Any]:
        """The JSON record that the command prints."""
        record: dict[str, Any] = {"id": self.id}
        if self.stated:
            record["stated"] = {name: label_record(label) for name, label in self.stated.items()}
        record["targets"] = {name: answer.to_record() for name, answer in self.targets.items()}
        return record
