"""Two-level occlusion: first the chunks that matter most, then the sentences that matter most in each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from decidendi.courts.preparation import Prepared
from decidendi.errors import DecidendiError
from decidendi.explain.explanation import Passage
from decidendi.explain.passages import fill, word_counts
from decidendi.runtime import answers
from decidendi.runtime.arrays import Floats
from decidendi.runtime.metadata import MetadataScorer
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
        inner = scorer.inner if isinstance(scorer, MetadataScorer) else scorer
        if not isinstance(inner, WindowsScorer) or not manifest.inputs.facts:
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
        """A weight is how far the label's probability for the chunk falls when the sentence is masked."""
        lead = len(self._manifest.inputs.metadata)
        weights: dict[int, float] = {}
        for sentences, fall in self._kept(encoded[0] if lead else encoded, lead, *explained):
            for sentence in sentences:
                # Where chunks overlap, a sentence is weighed in both.
                weights[sentence - lead] = max(fall, weights.get(sentence - lead, -math.inf))
        ranking, words = sorted(weights, key=lambda index: (-weights[index], index)), word_counts(prepared)
        passages = []
        for index in fill(ranking or [0], words, budget * sum(words)):
            start, end = prepared.spans[index]
            weight, text = round(weights.get(index, 0.0), 6), prepared.document.text[start:end]
            page = prepared.document.page_at(start)
            passages.append(Passage(start, end, prepared.paragraph_at(start), weight, text, page))
        return tuple(passages)

    def _kept(self, encoded: "Encoded", lead: int, name: str, label: str) -> Iterator[tuple[range, float]]:
        scorer, options, step = self._scorer, self._options, self._options.mask_sentences
        column = self._manifest.target(name).labels.index(label)
        left = answers.log_odds(self._manifest.targets, scorer.occlude_windows(encoded))[name][:, column]
        [cut] = scorer.reader.cutter.cut([encoded.sentences])
        for chunk in _highest(-left, options.keep_chunks):
            own = cut.sentences_of(chunk)
            starts = range(max(own.start, lead), own.stop, step)
            runs = [range(start, min(start + step, own.stop)) for start in starts]
            if runs:
                masked = scorer.reader.encode([cut.without(chunk, run) for run in runs])
                scores = scorer.window_scores(np.vstack([encoded.vectors[chunk], masked]))
                chances = answers.probabilities(self._uncalibrated, scores)[name][:, column]
                falls = chances[0] - chances[1:]
                yield from (
                    (runs[index], float(falls[index])) for index in _highest(falls, options.keep_sentences)
                )


def _highest(values: Floats, share: float) -> list[int]:
    """At least one. The rounding is for products such as 0.28 * 25, which comes to just over 7."""
    count = max(1, math.ceil(round(share * len(values), 9)))
    places: list[int] = np.argsort(-values, kind="stable")[:count].tolist()
    return places
