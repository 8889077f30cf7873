"""What a model would read of a judgment, without any model."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from decidendi.courts.court import Label, Removed, label_record
from decidendi.courts.preparation import Prepared, prepare
from decidendi.documents.document import Document


@dataclass(frozen=True)
class Extraction:
    prepared: Prepared = field(repr=False)

    @property
    def id(self) -> str:
        return self.prepared.document.id

    @property
    def text(self) -> str:
        """All that a model would read, a sentence a line."""
        return self.prepared.text

    @property
    def removed(self) -> tuple[Removed, ...]:
        """What was set aside and why, in characters of the document as it was read."""
        return self.prepared.removed

    @property
    def labels(self) -> Mapping[str, Label]:
        """What the ruling states. Empty where the document has none."""
        return self.prepared.stated

    def to_record(self) -> dict[str, Any]:
        """The JSON record that the command prints."""
        return {
            "id": self.id,
            "text": self.text,
            "removed": [asdict(span) for span in self.removed],
            "labels": {name: label_record(label) for name, label in self.labels.items()},
        }


def extract(text: str | Document, court: str) -> Extraction:
    """Set aside the court's reasoning and ruling as `predict` does, and read the labels that it states."""
    return Extraction(prepare(Document(text) if isinstance(text, str) else text, court))
