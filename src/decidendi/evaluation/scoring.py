"""Runs a model over a labelled corpus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Protocol, runtime_checkable

from decidendi.corpora.corpus import Case, Corpus, Track
from decidendi.corpora.labels import each_label, label_key
from decidendi.corpora.loading import CorpusSource, load_corpus
from decidendi.documents.row import column_key
from decidendi.errors import DecidendiError
from decidendi.evaluation.report import Report
from decidendi.evaluation.scored import Scored, Trial
from decidendi.runtime.folder import find_model
from decidendi.runtime.manifest import Target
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
    track: Track = iter,
) -> Report:
    """Scores each labelled case of a split that the model was not trained on, withheld or not.

    A path is read as the model's training corpus was.
    """
    if isinstance(model, str | Path):
        model = Predictor(find_model(model))
    predictor = model.predictor if isinstance(model, HasPredictor) else model
    manifest = predictor.manifest
    corpus = load_corpus(corpus, manifest.corpus)
    split, cases = _choose_split(corpus, split)
    columns = _columns(cases, manifest.targets)
    labelled = [case for case in cases if not case.gold.keys().isdisjoint(columns.values())]

    scored: list[Case] = []
    trials: dict[str, list[Trial]] = {name: [] for name in columns}
    for case, prediction in _predict_unseen(predictor, track(labelled)):
        withheld = predictor.withheld(prediction.prepared)
        for name, column in columns.items():
            if (gold := case.gold.get(column)) is not None:
                answer = prediction.targets[name]
                assert isinstance(answer, Answer)
                trials[name].append(Trial(len(scored), gold, answer, name in withheld))
        scored.append(case)
    if not scored:
        raise DecidendiError(
            f"{corpus.name}: the model was trained on all {len(labelled):,} cases to be scored: "
            "give it cases that it has not seen, or train it with --split random or --split date"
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


def _columns(cases: Sequence[Case], targets: Sequence[Target]) -> dict[str, str]:
    """For each target, the corpus's column of its name, or else a lone column that holds its labels."""
    held: dict[str, set[str]] = defaultdict(set)
    for case in cases:
        for name, label in case.gold.items():
            held[name].update(each_label(label))

    def fits(target: Target, name: str) -> bool:
        return not set(map(label_key, target.labels)).isdisjoint(map(label_key, held[name]))

    columns = {t.name: name for t in targets for name in held if column_key(name) == column_key(t.name)}
    if not columns and len(held) == 1:
        fitting = {target.name: name for target in targets for name in held if fits(target, name)}
        columns = fitting if len(fitting) == 1 else {}
    if not columns:
        raise DecidendiError(
            f"the model answers {', '.join(target.name for target in targets)}, "
            f"but these cases are labelled for {', '.join(sorted(held)) or 'nothing'}"
        )
    for target in targets:
        if target.kind == "single" and target.name in columns and not fits(target, columns[target.name]):
            raise DecidendiError(
                f"the model's {target.name} is {' or '.join(target.labels)}, "
                "and no case has any of these labels: write them as the model does"
            )
    return columns


def _predict_unseen(predictor: Predictor, cases: Iterable[Case]) -> Iterator[tuple[Case, Prediction]]:
    prepared = ((case, predictor.prepare(case.document)) for case in cases)
    unseen = ((case, text) for case, text in prepared if not predictor.was_trained_on(text))
    while batch := list(islice(unseen, BATCH)):
        predictions = predictor.predict([text for _, text in batch], answer_all=True)
        yield from zip((case for case, _ in batch), predictions, strict=True)
