"""A case and its prediction as HTML: the parts of the page, a report that stands alone, a notebook's cell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TextIO

from decidendi.courts.registry import get_court
from decidendi.explain.explanation import Explanation, Passage
from decidendi.explain.revision import Change
from decidendi.render.figures import Figure, Question, questions
from decidendi.render.html import environment
from decidendi.render.sheet import Block, Mark, Sheet, marks
from decidendi.render.view import CaseView, view_case
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.prediction import Prediction


@dataclass(frozen=True)
class Reading:
    """All that the templates in `case/` draw on."""

    prediction: Prediction
    manifest: Manifest
    changes: Sequence[Change] = ()
    original: Prediction | None = None
    """In a what-if, the prediction for the text before the changes."""

    @cached_property
    def view(self) -> CaseView:
        return view_case(self.prediction, self.manifest)

    @cached_property
    def questions(self) -> list[Question]:
        return list(questions(self.view, self.manifest, self.original))

    @property
    def model(self) -> str:
        court, name = self.manifest.court, self.manifest.name
        parts = [get_court(court).title] if court else []
        return " · ".join(parts if name == court else [*parts, f"Model {name}"])

    @property
    def is_explained(self) -> bool:
        return isinstance(self.prediction, Explanation)

    @cached_property
    def explained(self) -> Figure | None:
        """The figure that the passages speak to."""
        subject = self.prediction.explained if isinstance(self.prediction, Explanation) else None
        figures = (figure for question in self.questions for figure in (*question.shown, *question.others))
        return next((figure for figure in figures if (figure.target, figure.view.label) == subject), None)

    @property
    def marks(self) -> list[Mark]:
        return marks(self._passages)

    @property
    def blocks(self) -> Iterable[Block]:
        return Sheet(self.prediction.prepared, self._passages, self.changes).blocks()

    @property
    def _passages(self) -> Sequence[Passage]:
        return self.prediction.passages if isinstance(self.prediction, Explanation) else ()


def write_report(readings: Iterable[Reading], file: TextIO) -> None:
    """One file that loads nothing and runs nothing. Cases are written as they come."""
    file.writelines(environment().get_template("case/report.html").generate(readings=readings))


def write_html(predictions: Iterable[Prediction], manifest: Manifest, file: TextIO) -> None:
    write_report((Reading(prediction, manifest) for prediction in predictions), file)


def notebook_cell(prediction: Prediction, manifest: Manifest) -> str:
    return environment().get_template("case/cell.html").render(reading=Reading(prediction, manifest))
