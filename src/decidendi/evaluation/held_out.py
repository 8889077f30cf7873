"""A model's record on held-out cases, kept in its manifest to tell a reader what a figure means."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from decidendi.corpora.loading import CorpusSource, load_corpus
from decidendi.documents.atomic import atomic_write
from decidendi.evaluation.scoring import evaluate
from decidendi.runtime.arrays import Bools, Floats
from decidendi.runtime.folder import MANIFEST
from decidendi.runtime.manifest import HeldOut, Manifest
from decidendi.runtime.predictor import Predictor

BINS = 10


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


def record_test_split(predictor: Predictor, corpus: CorpusSource) -> Manifest:
    """Score the test split, and put its record in the model's folder in place of the validation cases'."""
    corpus = load_corpus(corpus, predictor.manifest.corpus)
    # A reader is shown the model's own labels, not the coarser ones that published figures are scored on.
    cases = tuple(replace(case, published=None) for case in corpus.cases)
    own = replace(corpus, cases=cases, merged={}, benchmark=None)
    records = {
        name: count_bins("test", scored.target.labels, scored.probabilities, scored.gold)
        for name, scored in evaluate(predictor, own, "test").targets.items()
    }
    targets = tuple(
        target.model_copy(update={"held_out": records.get(target.name, target.held_out)})
        for target in predictor.manifest.targets
    )
    manifest = predictor.manifest.model_copy(update={"targets": targets})
    with atomic_write(predictor.folder / MANIFEST) as file:
        file.write(manifest.model_dump_json(indent=1) + "\n")
    return manifest
