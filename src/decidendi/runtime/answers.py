"""Raw scores become calibrated log-odds, and those become answers that agree with each other."""

from collections.abc import Iterator, Sequence

import numpy as np

from decidendi.runtime.arrays import Bools, Floats
from decidendi.runtime.manifest import Target


def columns(targets: Sequence[Target]) -> dict[str, slice]:
    """Where each target's labels stand among the scores."""
    ends = np.cumsum([len(target.labels) for target in targets]).tolist()
    return {t.name: slice(end - len(t.labels), end) for t, end in zip(targets, ends, strict=True)}


def with_columns(targets: Sequence[Target]) -> Iterator[tuple[Target, slice]]:
    return zip(targets, columns(targets).values(), strict=True)


def log_odds(targets: Sequence[Target], scores: Floats) -> dict[str, Floats]:
    """Each label's log-odds, [rows, labels] by target. Unlike probabilities, these never saturate."""
    places, by_name = columns(targets), {target.name: target for target in targets}
    odds = {t.name: _calibrated(t, scores[:, places[t.name]].astype(np.float64)) for t in targets}
    for target in targets:
        if target.within:
            # The target's own scores are conditional: "violated, if at issue".
            outer = odds[target.within][:, places_within(target, by_name[target.within])]
            inner = odds[target.name]
            odds[target.name] = -np.logaddexp(np.logaddexp(-outer, -inner), -outer - inner)
        if target.details:
            name, label = target.details
            odds[target.name] = np.minimum(
                odds[target.name], odds[name][:, [by_name[name].labels.index(label)]]
            )
    return odds


def log_odds_falls(targets: Sequence[Target], whole: Floats, parts: Floats, name: str, label: str) -> Floats:
    """How far a label's log-odds fall from a document's scores to each row of `parts`."""
    labels = next(target.labels for target in targets if target.name == name)
    odds = log_odds(targets, np.vstack([whole, parts]))[name][:, labels.index(label)]
    falls: Floats = odds[0] - odds[1:]
    return falls


def probabilities(targets: Sequence[Target], scores: Floats) -> dict[str, Floats]:
    return {name: np.exp(-np.logaddexp(0, -odds)) for name, odds in log_odds(targets, scores).items()}


def decide(targets: Sequence[Target], probabilities: dict[str, Floats]) -> dict[str, Bools]:
    """Which labels are predicted, [rows, labels] by target."""
    by_name = {target.name: target for target in targets}
    chosen = {target.name: _choose(target, probabilities[target.name]) for target in targets}
    for target in targets:
        if target.details:
            name, label = target.details
            holds = chosen[name][:, [by_name[name].labels.index(label)]]
            chosen[target.name] = (chosen[target.name] | _likeliest(probabilities[target.name])) & holds
        if target.within:
            chosen[target.within][:, places_within(target, by_name[target.within])] |= chosen[target.name]
    return chosen


def places_within(inner: Target, outer: Target) -> list[int]:
    return [outer.labels.index(label) for label in inner.labels]


def _calibrated(target: Target, scores: Floats) -> Floats:
    logits: Floats = target.scale * scores + np.array(target.biases)
    if target.kind == "multi":
        return logits
    none = np.full((len(logits), 1), -np.inf)
    before = np.logaddexp.accumulate(np.hstack([none, logits[:, :-1]]), axis=1)
    after = np.logaddexp.accumulate(np.hstack([none, logits[:, :0:-1]]), axis=1)[:, ::-1]
    return logits - np.logaddexp(before, after)


def _choose(target: Target, probabilities: Floats) -> Bools:
    if target.kind == "multi":
        return (probabilities >= target.threshold) | (_likeliest(probabilities) & target.never_empty)
    if len(target.labels) == 2:
        second = probabilities[:, 1] >= target.threshold
        return np.column_stack([~second, second])
    return _likeliest(probabilities)


def _likeliest(probabilities: Floats) -> Bools:
    chosen: Bools = np.arange(probabilities.shape[1]) == probabilities.argmax(axis=1, keepdims=True)
    return chosen
