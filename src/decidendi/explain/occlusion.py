"""Sentence explanations by occlusion: mask each sentence and see how far the prediction falls."""

from collections.abc import Sequence

from decidendi.courts.preparation import Prepared
from decidendi.errors import DecidendiError
from decidendi.explain import two_level
from decidendi.explain.explanation import Explanation, Passage
from decidendi.explain.passages import choose_passages
from decidendi.explain.salience import load_salience
from decidendi.explain.two_level import TwoLevel, TwoLevelOcclusion
from decidendi.runtime.answers import log_odds_falls
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.prediction import Answer, Prediction
from decidendi.runtime.predictor import Predictor


class Explainer:
    """Checks its options at once, so that a misspelt one costs no reading."""

    def __init__(
        self, predictor: Predictor, budget: float, target: str | None, method: str | TwoLevel
    ) -> None:
        if not 0 < budget <= 1:
            raise DecidendiError(f"the budget is a share of the words, above 0 and at most 1, not {budget}")
        if isinstance(method, str) and method not in ("occlusion", two_level.NAME):
            raise DecidendiError(f"unknown method {method!r}: give occlusion or {two_level.NAME}")
        options = TwoLevel() if method == two_level.NAME else method
        self._two_level = TwoLevelOcclusion(predictor, options) if isinstance(options, TwoLevel) else None
        self._predictor = predictor
        self._budget = budget
        self._target, self._label = _parse_target(predictor.manifest, target)
        self.salience = load_salience(predictor.folder, predictor.manifest)

    def explain(self, prepared: Sequence[Prepared], answer_all: bool) -> list[Explanation]:
        manifest, scorer = self._predictor.manifest, self._predictor.scorer
        explanations = []
        for one, encoded in zip(prepared, scorer.encode(prepared), strict=True):
            scores = scorer.combine(encoded)[None]
            [prediction] = self._predictor.answer([one], scores, answer_all)
            explained = self._subject(prediction)
            passages: tuple[Passage, ...] = ()
            if explained and one.sentences and self._two_level:
                passages = self._two_level.passages(one, encoded, explained, self._budget)
            elif explained and one.sentences:
                weights = log_odds_falls(manifest.targets, scores, scorer.occlude(encoded), *explained)
                target = manifest.target(explained[0])
                many = target.kind == "multi" or len(target.labels) > 2
                passages = choose_passages(one, weights, self._budget, self.salience, one_of_many=many)
            explanations.append(Explanation(one, prediction.targets, explained, passages))
        return explanations

    def _subject(self, prediction: Prediction) -> tuple[str, str] | None:
        """The label asked for, or else what is predicted for the first target that has an answer."""
        for name, answer in prediction.targets.items():
            if isinstance(answer, Answer) and self._target in (None, name):
                likeliest = max(answer.probabilities, key=answer.probabilities.__getitem__)
                return name, self._label or (
                    answer.predicted if isinstance(answer.predicted, str) else likeliest
                )
        return None


def _parse_target(manifest: Manifest, text: str | None) -> tuple[str | None, str | None]:
    """`violated` or `violated:6`, in any letter case. A name or a label may itself hold a colon."""
    if not text:
        return None, None
    wanted = text.casefold()
    for target in sorted(manifest.targets, key=lambda target: -len(target.name)):
        if wanted == target.name.casefold():
            return target.name, None
        if wanted.startswith(prefix := f"{target.name.casefold()}:"):
            for label in target.labels:
                if wanted == prefix + label.casefold():
                    return target.name, label
            raise DecidendiError(f"unknown label in {text!r}: {target.name} has {', '.join(target.labels)}")
    names, last = ", ".join(target.name for target in manifest.targets), manifest.targets[-1]
    raise DecidendiError(f"unknown target {text!r}: give {names}, or a label as {last.name}:{last.labels[0]}")
