"""A model folder becomes predictions."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from decidendi.courts.mastheads import other_court
from decidendi.courts.preparation import Prepared, prepare
from decidendi.documents.document import Document
from decidendi.errors import DecidendiError
from decidendi.runtime import answers, fingerprints
from decidendi.runtime.arrays import Bools, Floats
from decidendi.runtime.folder import check_files, read_manifest
from decidendi.runtime.manifest import Manifest, Target
from decidendi.runtime.prediction import Answer, Prediction, Withheld
from decidendi.runtime.scorer import open_scorer
from decidendi.runtime.screening import screen


class Predictor:
    def __init__(self, folder: Path, device: str = "auto", cache: Path | None = None) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        check_files(folder, self.manifest)
        try:
            self.scorer = open_scorer(folder, self.manifest, device, cache)
        except FileNotFoundError as error:
            raise DecidendiError(f"{folder}: not a whole model folder: {error}") from error
        self._opened_from = folder.absolute(), device, cache and cache.absolute()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the folder for itself."""
        return _reopen, (self.manifest, *self._opened_from)

    @cached_property
    def threaded(self) -> bool:
        """Whether it keeps every core, or a GPU, busy on its own, as a transformer does."""
        from decidendi.runtime import windows

        return any(self.folder.rglob(windows.FILE))

    def prepare(self, document: Document) -> Prepared:
        return prepare(document, self.manifest.court, keep_numbers=self.manifest.keep_numbers)

    def predict(self, prepared: Sequence[Prepared], answer_all: bool = False) -> list[Prediction]:
        scores = [self.scorer.combine(encoded) for encoded in self.scorer.encode(prepared)]
        return self.answer(prepared, np.array(scores), answer_all) if scores else []

    def answer(self, prepared: Sequence[Prepared], scores: Floats, answer_all: bool) -> list[Prediction]:
        """The predictions for documents whose raw scores are known."""
        targets = self.manifest.targets
        probabilities = answers.probabilities(targets, scores)
        chosen = answers.decide(targets, probabilities)
        withheld = [{} if answer_all else self.withheld(one) for one in prepared]
        return [
            Prediction(
                one,
                {
                    target.name: withheld[row].get(target.name)
                    or _answer(target, probabilities[target.name][row], chosen[target.name][row])
                    for target in targets
                },
            )
            for row, one in enumerate(prepared)
        ]

    def withheld(self, prepared: Prepared) -> dict[str, Withheld]:
        """The targets that get no figure, and why."""
        unfit, targets = self._unfit(prepared), self.manifest.targets
        return {target.name: why for target in targets if (why := unfit or _too_short(prepared, target))}

    def _unfit(self, prepared: Prepared) -> Withheld | None:
        """Why every target is withheld."""
        if self.manifest.court and (other := other_court(prepared.document.text, self.manifest.court)):
            return Withheld(f"the heading is that of another court: choose the model {other}")
        if not prepared.sentences:
            reasons = ", ".join(dict.fromkeys(span.reason for span in prepared.removed))
            empty = "nothing is left to read once what a model may not see is set aside"
            return Withheld(f"{empty}: {reasons}" if reasons else empty)
        for column in self.manifest.needs:
            if not prepared.document.metadata.get(column):
                return Withheld(f"this model also reads {column!r}: give it in a table's column of that name")
        cause = screen(prepared.sentences) if self.manifest.screen else None
        return Withheld(cause) if cause else None

    def was_trained_on(self, prepared: Prepared) -> bool:
        return not self._trained_on.isdisjoint(fingerprints.fingerprints(prepared, self.manifest.court))

    @cached_property
    def _trained_on(self) -> frozenset[int]:
        return frozenset(np.load(self.folder / fingerprints.FILE).tolist())


def _reopen(manifest: Manifest, folder: Path, device: str, cache: Path | None) -> Predictor:
    predictor = Predictor(folder, device, cache)
    if predictor.manifest != manifest:
        raise DecidendiError(f"{folder}: another model has been saved there since: load it again")
    return predictor


def _too_short(prepared: Prepared, target: Target) -> Withheld | None:
    if prepared.words >= target.min_words:
        return None
    return Withheld(f"too little to go on: {prepared.words} words, and this figure needs {target.min_words}")


def _answer(target: Target, probabilities: Floats, chosen: Bools) -> Answer:
    predicted = tuple(target.labels[i] for i in np.argsort(-probabilities, kind="stable") if chosen[i])
    return Answer(
        predicted if target.kind == "multi" else predicted[0],
        dict(zip(target.labels, probabilities.round(6).tolist(), strict=True)),
    )
