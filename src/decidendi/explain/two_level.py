"""Two-level occlusion: first the chunks that matter most, then the sentences that matter most in each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from decidendi.courts.preparation import Prepared
from decidendi.errors import DecidendiError
from decidendi.explain.explanation import Passage
from decidendi.explain.passages import cite, fill, word_counts
from decidendi.explain.prose import proper_sentences
from decidendi.runtime import answers
from decidendi.runtime.arrays import Bools, Floats
from decidendi.runtime.inputs import InputsScorer
from decidendi.runtime.predictor import Predictor

if TYPE_CHECKING:
    from decidendi.runtime.transformer import Encoded

NAME = "two-level"


@dataclass(frozen=True)
class TwoLevel:
    """The method with its options, for `Model.explain`. The defaults are the published values."""

    keep_chunks: float = 0.3
    mask_sentences: int = 1
    """How many sentences in a row are masked together."""
    keep_sentences: float = 0.4

    def __post_init__(self) -> None:
        for what, share in [("chunks", self.keep_chunks), ("sentences", self.keep_sentences)]:
            if not 0 < share <= 1:
                raise DecidendiError(f"the share of {what} to keep is above 0 and at most 1, not {share}")
        if self.mask_sentences < 1:
            raise DecidendiError(f"at least 1 sentence is masked at a time, not {self.mask_sentences}")


def with_options(method: str, **options: Any) -> str | TwoLevel:
    """The method as the command gives it, with None for each option that was left out."""
    given = {name: value for name, value in options.items() if value is not None}
    if given and method != NAME:
        raise DecidendiError(f"--{next(iter(given)).replace('_', '-')} is an option of --method {NAME}")
    return TwoLevel(**given) if given else method


class TwoLevelOcclusion:
    def __init__(self, predictor: Predictor, options: TwoLevel) -> None:
        from decidendi.runtime.transformer import WindowsScorer

        manifest, scorer = predictor.manifest, predictor.scorer
        inner = scorer.inner if isinstance(scorer, InputsScorer) else scorer
        if not isinstance(inner, WindowsScorer) or manifest.inputs.sentences != slice(None):
            raise DecidendiError(
                f"{NAME} needs a windows or hierarchical model that reads the facts: give --method occlusion"
            )
        self._scorer, self._options, self._manifest = inner, options, manifest
        # Calibration was fitted to whole documents, not to what level 1 makes of one chunk.
        self._uncalibrated = [
            target.model_copy(update={"scale": 1.0, "biases": (0.0,) * len(target.labels)})
            for target in manifest.targets
        ]

    def passages(
        self, prepared: Prepared, encoded: Any, explained: tuple[str, str], budget: float
    ) -> tuple[Passage, ...]:
        """The published score picks and ranks the sentences. Their weights are those of plain occlusion."""
        lead = len(self._manifest.inputs.metadata)
        encoded = encoded[0] if lead else encoded
        citable = np.concatenate([np.zeros(lead, dtype=bool), proper_sentences(prepared.sentences)])
        scores: dict[int, float] = {}
        for sentence, fall in self._kept(encoded, citable, *explained):
            # Where chunks overlap, a sentence is scored in both.
            scores[sentence] = max(fall, scores.get(sentence, -math.inf))
        ranking = sorted(scores, key=lambda index: (-scores[index], index)) or [int(citable.argmax())]
        words = [0] * lead + word_counts(prepared)
        chosen = fill(ranking, words, budget * sum(words))
        whole, masked = self._scorer.combine(encoded), self._scorer.occlude_sentences(encoded, chosen)
        falls = answers.log_odds_falls(self._manifest.targets, whole, masked, *explained)
        return tuple(cite(prepared, index - lead, fall) for index, fall in zip(chosen, falls, strict=True))

    def _kept(self, encoded: "Encoded", citable: Bools, name: str, label: str) -> Iterator[tuple[int, float]]:
        """Each sentence of the runs kept, with the fall in its chunk's probability when its run is masked."""
        scorer, options, step = self._scorer, self._options, self._options.mask_sentences
        column = self._manifest.target(name).labels.index(label)
        whole, zeroed = scorer.combine(encoded), scorer.occlude_windows(encoded)
        by_chunk = answers.log_odds_falls(self._manifest.targets, whole, zeroed, name, label)
        [cut] = scorer.reader.cutter.cut([encoded.sentences])
        for chunk in _highest(by_chunk, options.keep_chunks):
            own = cut.sentences_of(chunk)
            starts = range(max(own.start, len(self._manifest.inputs.metadata)), own.stop, step)
            every = (range(start, min(start + step, own.stop)) for start in starts)
            if runs := [run for run in every if citable[run.start : run.stop].any()]:
                masked = scorer.reader.encode([cut.without(chunk, run) for run in runs])
                scores = scorer.window_scores(np.vstack([encoded.vectors[chunk], masked]))
                chances = answers.probabilities(self._uncalibrated, scores)[name][:, column]
                falls = chances[0] - chances[1:]
                for index in _highest(falls, options.keep_sentences):
                    yield from ((one, float(falls[index])) for one in runs[index] if citable[one])


def _highest(values: Floats, share: float) -> list[int]:
    """At least one. The rounding is for products such as 0.28 * 25, which comes to just over 7."""
    count = max(1, math.ceil(round(share * len(values), 9)))
    places: list[int] = np.argsort(-values, kind="stable")[:count].tolist()
    return places
