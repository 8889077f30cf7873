"""A prediction with the passages behind it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from decidendi.runtime.prediction import Prediction


@dataclass(frozen=True)
class Passage:
    start: int
    end: int
    paragraph: int | None
    """The case's own paragraph number or, where it has none, the paragraph's place, counted from 1."""
    weight: float
    """How far the log-odds of the explained label fall when the passage is masked. Below 0 is against."""
    text: str = field(repr=False)
    page: int | None = None
    """In a PDF, the page on which it starts, counted from 1."""

    def to_record(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "page" or value}


@dataclass(frozen=True)
class Explanation(Prediction):
    explained: tuple[str, str] | None
    """The target and the label that the passages speak to. None where every target is withheld."""
    passages: tuple[Passage, ...]
    """The most important first."""

    def to_record(self) -> dict[str, Any]:
        record = super().to_record()
        if self.explained:
            record["explained"] = {"target": self.explained[0], "label": self.explained[1]}
        return record | {"passages": [passage.to_record() for passage in self.passages]}
