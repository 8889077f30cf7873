"""Whether cited sentences are what a prediction rests on: delete them, and predict again."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from decidendi.courts.preparation import Prepared
from decidendi.explain.explanation import Explanation
from decidendi.runtime import answers
from decidendi.runtime.arrays import Floats
from decidendi.runtime.predictor import Predictor
from decidendi.runtime.scorer import raw_scores


def faithfulness(
    predictor: Predictor, explanation: Explanation, selections: Mapping[str, Sequence[int]]
) -> dict[str, dict[str, float]]:
    """Comprehensiveness and sufficiency (DeYoung et al. 2020) of each selection of sentences.

    They are how far the explained label's probability falls without the selection, and with nothing else.
    """
    everything = set(range(len(explanation.prepared.spans)))
    kept = [part for chosen in selections.values() for part in (everything.difference(chosen), chosen)]
    probabilities = np.exp(-np.logaddexp(0, -_log_odds(predictor, explanation, [everything, *kept])))
    falls = (probabilities[0] - probabilities[1:]).reshape(-1, 2).tolist()
    return {
        name: {"comprehensiveness": without, "sufficiency": alone}
        for name, (without, alone) in zip(selections, falls, strict=True)
    }


def log_odds_falls(predictor: Predictor, explanation: Explanation, *deleted: Sequence[int]) -> list[float]:
    """How far the explained label's log-odds fall when each of these sets of sentences is deleted."""
    everything = set(range(len(explanation.prepared.spans)))
    odds = _log_odds(predictor, explanation, [everything, *map(everything.difference, deleted)])
    falls: list[float] = (odds[0] - odds[1:]).tolist()
    return falls


def _log_odds(predictor: Predictor, explanation: Explanation, kept: Sequence[Collection[int]]) -> Floats:
    assert explanation.explained is not None
    name, label = explanation.explained
    manifest, parts = predictor.manifest, (_only(explanation.prepared, sorted(some)) for some in kept)
    odds = answers.log_odds(manifest.targets, raw_scores(predictor.scorer, parts))
    return odds[name][:, manifest.target(name).labels.index(label)]


def _only(prepared: Prepared, kept: Sequence[int]) -> Prepared:
    # Preparing the shortened text afresh could take its new last lines for a ruling, and delete those too.
    return replace(
        prepared, spans=[prepared.spans[i] for i in kept], sentences=[prepared.sentences[i] for i in kept]
    )
