"""The submission files of LegalEval (SemEval-2023 Task 6): predictions make C1, and explanations C2."""

import csv
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import TextIO

from decidendi.courts.india.labels import ACCEPTED, REJECTED
from decidendi.errors import DecidendiError
from decidendi.explain.explanation import Explanation
from decidendi.render.records import as_text
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.prediction import Prediction, Withheld


def write_legaleval(predictions: Iterable[Prediction], manifest: Manifest, file: TextIO) -> None:
    target = _outcome_target(manifest)
    writer = csv.writer(file, lineterminator="\n")
    for place, prediction in enumerate(predictions):
        answer = prediction.targets[target]
        if isinstance(answer, Withheld):
            raise DecidendiError(
                f"{prediction.id}: a submission must answer every case, and this is withheld"
            )
        accepted = answer.predicted in (ACCEPTED, "1")
        row = {"uid": _uid(prediction)}
        if isinstance(prediction, Explanation):
            row |= {"decision": "Accepted" if accepted else "Denied", "explanation": _joined(prediction)}
        else:
            row["prediction"] = str(int(accepted))
        if place == 0:
            writer.writerow(row)
        writer.writerow(map(as_text, row.values()))


def _outcome_target(manifest: Manifest) -> str:
    for target in manifest.targets:
        if target.kind == "single" and set(target.labels) in ({ACCEPTED, REJECTED}, {"0", "1"}):
            return target.name
    raise DecidendiError(
        f"--format legaleval needs a model that answers {ACCEPTED} or {REJECTED}, as --model india does"
    )


def _uid(prediction: Prediction) -> str:
    """A table's `uid` column, or else the name of the file, which the task names after the case."""
    if uid := prediction.prepared.document.metadata.get("uid"):
        return uid
    name = PurePosixPath(prediction.id)
    return name.stem if name.suffix.lower() == ".txt" else prediction.id


def _joined(explanation: Explanation) -> str:
    """The passages in the order of the judgment, on one line."""
    passages = sorted(explanation.passages, key=lambda passage: passage.start)
    return " ".join(word for passage in passages for word in passage.text.split())
