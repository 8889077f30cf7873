"""Predictions for programs and spreadsheets."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, fields
from typing import Any, TextIO

from decidendi.corpora.labels import each_label
from decidendi.courts.court import Label
from decidendi.explain.explanation import Explanation, Passage
from decidendi.render.printable import without_controls
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.prediction import Prediction, Withheld

Cell = str | float | None


def write_record(record: Mapping[str, Any], file: TextIO) -> None:
    """One line of JSON. All but ASCII is escaped, so the text is exact and holds no control character."""
    file.write(json.dumps(record) + "\n")


def write_jsonl(predictions: Iterable[Prediction], manifest: Manifest, file: TextIO) -> None:
    for prediction in predictions:
        write_record(prediction.to_record(), file)


def write_csv(predictions: Iterable[Prediction], manifest: Manifest, file: TextIO) -> None:
    """A row for each case or, for explanations, for each passage."""
    writer = csv.writer(file, lineterminator="\n")
    rows = (row for prediction in predictions for row in _rows(prediction, manifest))
    for place, row in enumerate(rows):
        if place == 0:
            writer.writerow(as_text(name) for name, _ in row)
        writer.writerow(as_text(cell) for _, cell in row)


def _rows(prediction: Prediction, manifest: Manifest) -> Iterator[list[tuple[str, Cell]]]:
    """Pairs, not a mapping, since a user's target may share its name with another column."""
    answers = list(_answers(prediction, manifest))
    if not isinstance(prediction, Explanation):
        yield [("id", prediction.id), *answers]
        return
    explained = ":".join(prediction.explained or ())
    blank = dict.fromkeys(field.name for field in fields(Passage))
    for passage in [asdict(passage) for passage in prediction.passages] or [blank]:
        yield [("id", prediction.id), ("explained", explained), *passage.items(), *answers]


def _answers(prediction: Prediction, manifest: Manifest) -> Iterator[tuple[str, Cell]]:
    if manifest.court:
        for target in manifest.targets:
            yield f"stated_{target.name}", joined(prediction.stated.get(target.name, ""))
    probabilities: list[tuple[str, Cell]] = []
    for target in manifest.targets:
        answer = prediction.targets[target.name]
        known = {} if isinstance(answer, Withheld) else answer.probabilities
        yield target.name, None if isinstance(answer, Withheld) else joined(answer.predicted)
        yield f"{target.name}_withheld", answer.reason if isinstance(answer, Withheld) else None
        probabilities += [(f"{target.name}:{label}", known.get(label)) for label in target.labels]
    yield from probabilities


def joined(label: Label) -> str:
    return ";".join(each_label(label))


def as_text(cell: Cell) -> Cell:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    cell = without_controls(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
