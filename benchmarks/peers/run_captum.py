"""Captum's feature ablation by sentence, over the plain loop."""

from collections.abc import Iterator
from functools import partial

import torch
from captum.attr import FeatureAblation
from entrant import Run, Setting, Work, enter
from run_transformers import Loop, best_batch


def explainer(work: Work, batch: int, padded: bool, precision: str) -> Run:
    loop = Loop(work, batch, padded, precision)

    def forward(kept: torch.Tensor, sentences: list[list[int]]) -> torch.Tensor:
        # Sentences past the last feature are never ablated.
        rows = ([*row, *[1] * (len(sentences) - len(row))] for row in kept.tolist())
        return loop.probabilities(
            [[id for ids, keep in zip(sentences, row, strict=True) if keep for id in ids] for row in rows]
        )

    def run(texts: list[str]) -> None:
        for text in texts:
            sentences = loop.ids(text.splitlines())
            kept = torch.ones(1, len(sentences[: work.ablations]))
            FeatureAblation(partial(forward, sentences=sentences)).attribute(kept)

    return run


def explain(work: Work) -> Iterator[Setting]:
    [sentences] = (text.splitlines() for text in work.texts)
    # It reads the whole case once, and once more for each sentence.
    share = (len(sentences[: work.ablations]) + 1) / (len(sentences) + 1)
    yield Setting("fp32, batch 8", "defaults", partial(explainer, work, 8, True, "fp32"), share)
    yield Setting("int8, no padding, batch 1", "tuned", partial(explainer, work, 1, False, "int8"), share)
    yield Setting("bf16", "tuned", partial(explainer, work, *best_batch(work), "bf16"), share)


if __name__ == "__main__":
    enter("Captum", explain=explain)
