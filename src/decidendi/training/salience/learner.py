"""Fits the two linear models of `Salience`."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.linalg import block_diag
from scipy.sparse.linalg import lsqr

from decidendi.explain.salience import Salience, bend
from decidendi.explain.salience_features import BUCKETS, WORD_BUCKETS, Wording, features
from decidendi.runtime.arrays import Bools, Floats
from decidendi.training.config import SalienceSources
from decidendi.training.salience.signals import Marked

_FOLDS = 4
_KNOTS = (0, 0.03, 0.15, 0.35, 0.65, 0.85, 0.97, 1)
_FEWEST_CASES = 5
"""That an n-gram must occur in. This also keeps the names in any one case out of the model."""

# Each case has a weight of 1, however long it is.
_WORD_PENALTY = 0.3


def learn(cases: Sequence[Marked], settings: SalienceSources, trained_on: Sequence[int] = ()) -> Salience:
    # Ranking is within a case, so how much of it was marked says nothing.
    targets = [(case.marks - case.marks.mean()) / case.marks.std() for case in cases]
    seen = np.zeros(BUCKETS)
    for case in cases:
        seen[case.wording.words] += 1
        seen[case.wording.pairs] += 1
    rarity = np.log((len(cases) + 1) / (seen[:WORD_BUCKETS] + 1)).astype(np.float16)

    # Words learn only what place and length leave unexplained.
    found = [features(case.wording, np.zeros(len(case.marks)), rarity) for case in cases]
    knots, curves = _fit_curves(found, targets, settings.stiffness)
    fitted = (bend(own, knots) @ curves for own in found)
    rests = [target - own + own.mean() for target, own in zip(targets, fitted, strict=True)]
    words, scores = _fit_words([case.wording for case in cases], rests, seen >= _FEWEST_CASES)

    found = [features(case.wording, own, rarity) for case, own in zip(cases, scores, strict=True)]
    knots, curves = _fit_curves(found, targets, settings.stiffness)
    marks = np.array(sorted(trained_on), dtype=np.int64)
    share, shaping = np.array([settings.effect_share]), np.array([settings.by_paragraph, settings.rise])
    return Salience(words.astype(np.float16), rarity, knots, curves, share, shaping, marks)


def _fit_curves(found: Sequence[Floats], targets: Sequence[Floats], penalty: float) -> tuple[Floats, Floats]:
    """Ridge regression that pulls each feature's curve towards a straight line."""
    stacked = np.vstack(found)
    knots = np.quantile(stacked, _KNOTS, axis=0).T
    blocks = []
    for widths, spread in zip(np.diff(knots), stacked.std(axis=0), strict=True):
        size = widths @ widths + 1e-9
        straight = np.outer(widths, widths) / size
        slope = penalty * spread**2 / size
        blocks.append((slope + 1e-6) * straight + penalty * (np.eye(len(widths)) - straight))
    gram = block_diag(*blocks)
    moments = np.zeros(len(gram))
    for own, target in zip(found, targets, strict=True):
        ramps = bend(own, knots)
        ramps -= ramps.mean(axis=0)
        gram += ramps.T @ ramps / len(target)
        moments += ramps.T @ target / len(target)
    return knots, np.linalg.solve(gram, moments)


def _fit_words(
    cases: Sequence[Wording], targets: Sequence[Floats], known: Bools
) -> tuple[Floats, list[Floats]]:
    """The weights, and each case's scores from weights that have not seen it: the curves learn from these."""
    counts = np.array([len(target) for target in targets])
    ngrams = sparse.vstack([_ngrams(case, known) for case in cases], format="csr")
    target, root = np.concatenate(targets), np.repeat(counts**-0.5, counts)
    fold = np.repeat(np.arange(len(cases)) % _FOLDS, counts)
    scores, weights = np.zeros(len(target)), np.zeros(BUCKETS)
    for held in (fold == number for number in range(_FOLDS)):
        matrix = sparse.diags_array(root[~held]) @ ngrams[~held]
        fitted = lsqr(matrix, (root * target)[~held], damp=_WORD_PENALTY**0.5, atol=1e-3, btol=1e-3)[0]
        scores[held] = ngrams[held] @ fitted
        weights += fitted / _FOLDS
    return weights, np.split(scores, np.cumsum(counts)[:-1])


def _ngrams(wording: Wording, known: Bools) -> sparse.csr_array:
    """The matrix whose product with the word weights is `Wording.score`."""
    buckets, rows = np.concatenate([wording.words, wording.pairs]), np.tile(wording.sentence, 2)
    buckets, rows = buckets[known[buckets]], rows[known[buckets]].astype(np.int32)
    values = wording.scale[rows].astype(np.float32)
    return sparse.csr_array((values, (rows, buckets)), shape=(len(wording.lengths), BUCKETS))
