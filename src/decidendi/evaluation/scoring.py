"""Runs a model over a labelled corpus."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Protocol, runtime_checkable

from decidendi.corpora.corpus import Case, Corpus
from decidendi.corpora.loading import CorpusSource, load_corpus
from decidendi.courts.court import Label
from decidendi.documents.row import column_key
from decidendi.errors import DecidendiError
from decidendi.evaluation.report import Report
from decidendi.evaluation.scored import Scored, Trial
from decidendi.runtime.folder import find_model
from decidendi.runtime.prediction import Answer, Prediction
from decidendi.runtime.predictor import Predictor

ALL = "all"
BATCH = 64


@runtime_checkable
class HasPredictor(Protocol):
    """The Model that users hold."""

    predictor: Predictor


def evaluate(
    model: HasPredictor | Predictor | str | Path,
    corpus: CorpusSource,
    split: str = "test",
    track: Callable[[Sequence[Case]], Iterable[Case]] = iter,
) -> Report:
    """Scores each labelled case of a split that the model was not trained on, withheld or not.

    A path is read as the model's training corpus was. `track` wraps the cases, as a progress bar does.
    """
    if isinstance(model, str | Path):
        model = Predictor(find_model(model))
    predictor = model.predictor if isinstance(model, HasPredictor) else model
    manifest = predictor.manifest
    corpus = load_corpus(corpus, manifest.corpus)
    split, cases = _choose_split(corpus, split)
    labelled = _labelled(cases, [target.name for target in manifest.targets])

    scored: list[Case] = []
    trials: dict[str, list[Trial]] = {target.name: [] for target in manifest.targets}
    for case, prediction in _predict_unseen(predictor, track(labelled)):
        for name, answer in prediction.targets.items():
            if (gold := _gold(case, name)) is not None:
                assert isinstance(answer, Answer)
                withheld = predictor.withheld(prediction.prepared, manifest.target(name)) is not None
                trials[name].append(Trial(len(scored), gold, answer, withheld))
        scored.append(case)
    if not scored:
        raise DecidendiError(
            f"{corpus.name}: the model was trained on all {len(labelled):,} cases to be scored: "
            "give it cases that it has not seen"
        )
    targets = {
        name: Scored.of(manifest.target(name), found, corpus.merged).by_rule_of(corpus.benchmark)
        for name, found in trials.items()
        if found
    }
    trained_on, unlabelled = len(labelled) - len(scored), len(cases) - len(labelled)
    return Report(manifest, corpus.name, split, tuple(scored), trained_on, unlabelled, targets)


def _choose_split(corpus: Corpus, split: str) -> tuple[str, Sequence[Case]]:
    splits = sorted({case.split for case in corpus.cases})
    # A table with no split column is loaded as all "train".
    if split == ALL or (split == "test" and splits == ["train"]):
        return ALL, corpus.cases
    if split not in splits:
        raise DecidendiError(
            f"{corpus.name}: has no {split!r} split: give --split {', '.join(splits)} or {ALL}"
        )
    return split, corpus.split(split)


def _gold(case: Case, target: str) -> Label | None:
    return next((label for name, label in case.gold.items() if column_key(name) == column_key(target)), None)


def _labelled(cases: Sequence[Case], targets: Sequence[str]) -> list[Case]:
    labelled = [case for case in cases if any(_gold(case, name) is not None for name in targets)]
    if not labelled:
        found = ", ".join(sorted({name for case in cases for name in case.gold})) or "nothing"
        raise DecidendiError(
            f"the model answers {', '.join(targets)}, but these cases are labelled for {found}"
        )
    return labelled


def _predict_unseen(predictor: Predictor, cases: Iterable[Case]) -> Iterator[tuple[Case, Prediction]]:
    prepared = ((case, predictor.prepare(case.document)) for case in cases)
    unseen = ((case, text) for case, text in prepared if not predictor.was_trained_on(text))
    while batch := list(islice(unseen, BATCH)):
        predictions = predictor.predict([text for _, text in batch], answer_all=True)
        yield from zip((case for case, _ in batch), predictions, strict=True)
