"""A model's record on held-out cases, kept in its manifest to tell a reader what a figure means."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from decidendi.corpora.corpus import Track
from decidendi.corpora.loading import CorpusSource, load_corpus
from decidendi.evaluation.metrics import BINS
from decidendi.evaluation.report import Report
from decidendi.evaluation.scoring import evaluate
from decidendi.runtime.arrays import Bools, Floats
from decidendi.runtime.manifest import HeldOut, Manifest
from decidendi.runtime.predictor import Predictor


def count_bins(
    source: Literal["validation", "test"], labels: Sequence[str], probabilities: Floats, gold: Bools
) -> HeldOut:
    """The arrays have a row for each case, and their first columns are those of `labels`."""
    bins = {}
    for column, label in enumerate(labels):
        places = np.minimum((probabilities[:, column] * BINS).astype(int), BINS - 1)
        cases, held = (np.bincount(some, minlength=BINS) for some in (places, places[gold[:, column]]))
        bins[label] = (tuple(cases.tolist()), tuple(held.tolist()))
    return HeldOut(source=source, bins=bins)


def score_test_split(predictor: Predictor, corpus: CorpusSource, track: Track = iter) -> Report:
    """On the model's own labels, which a reader is shown, not the coarser ones of published figures."""
    corpus = load_corpus(corpus, predictor.manifest.corpus)
    cases = tuple(replace(case, published=None) for case in corpus.cases)
    return evaluate(predictor, replace(corpus, cases=cases, merged={}, benchmark=None), "test", track)


def with_test_bins(report: Report) -> Manifest:
    """The model's manifest, with the record of `score_test_split` in place of the validation cases'."""
    records = {
        name: count_bins("test", scored.target.labels, scored.probabilities, scored.gold)
        for name, scored in report.targets.items()
    }
    targets = tuple(
        target.model_copy(update={"held_out": records.get(target.name, target.held_out)})
        for target in report.manifest.targets
    )
    return report.manifest.model_copy(update={"targets": targets})
