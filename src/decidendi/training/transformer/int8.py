"""Whether a CPU runs the encoder in int8, which is kept only if it answers as fp32 does."""

from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from decidendi.runtime import answers
from decidendi.runtime.arrays import Floats
from decidendi.runtime.window_reader import GRAPH, WindowReader
from decidendi.runtime.windows import WindowCutter
from decidendi.training.examples import Examples
from decidendi.training.recipe import Job
from decidendi.training.transformer.graphs import SAMPLES, drift, quantise_encoder
from decidendi.training.validation import validation_figures

MOST_F1_LOST = 0.005
# A few clear cases keep their answers under any damage, so F1 alone would pass it. Their log-odds show it.
MOST_DRIFT = 0.05
_MOST_CASES = 400
_READ_AT_ONCE = 32


class Change(NamedTuple):
    """From fp32 to int8, for the target that fares worst."""

    f1: float
    drift: float

    @property
    def slight(self) -> bool:
        return self.f1 >= -MOST_F1_LOST and self.drift <= MOST_DRIFT


def keep_one_graph(job: Job, combiner: nn.Module, int8: bool | None) -> bool:
    """Leave the fp32 graph or an int8 one in the model's folder, and say whether it is the int8 one."""
    graph = job.folder / GRAPH
    if not graph.exists() or int8 is False or (int8 is None and not len(job.validation)):
        return False
    sample = [one.sentences for one in _some(job, job.train, SAMPLES).prepared]
    windows = [cut.windows()[0] for cut in WindowCutter(job.folder).cut(sample)]
    quantised = quantise_encoder(job.folder, windows, job.progress)
    if not quantised.exists():
        return False
    if int8:
        quantised.replace(graph)
        return True
    cases = _some(job, job.validation, _MOST_CASES)
    before = _scores(job, cases, combiner, job.device)
    full = graph.rename(graph.with_suffix(".fp32"))
    quantised.rename(graph)
    change = _change(job, cases, before, _scores(job, cases, combiner, "cpu"))
    job.progress.note(
        f"On {len(cases):,} validation cases int8 changes F1 by {change.f1:+.4f} and the log-odds by "
        f"{change.drift:.1%} of their spread, so a CPU will run {'int8' if change.slight else 'fp32'}."
    )
    if change.slight:
        full.unlink()
    else:
        full.replace(graph)
    return change.slight


def _some(job: Job, examples: Examples, count: int) -> Examples:
    return examples.take(np.random.default_rng(job.seed).permutation(len(examples))[:count].tolist())


@torch.no_grad()
def _scores(job: Job, cases: Examples, combiner: nn.Module, device: str) -> Floats:
    reader = WindowReader(job.folder, device, job.cache)
    blocks = job.progress.track(cases.prepared.blocks(_READ_AT_ONCE), "Checking int8")
    vectors = (one for block in blocks for one in reader.read([case.sentences for case in block]))
    return torch.cat([combiner(torch.from_numpy(one)) for one in vectors]).numpy()


def _change(job: Job, cases: Examples, before: Floats, after: Floats) -> Change:
    exact, rounded = (answers.log_odds(job.targets, scores) for scores in (before, after))
    return Change(
        float((_f1(job, cases, after) - _f1(job, cases, before)).min()),
        max(drift(exact[name], rounded[name]) for name in exact),
    )


def _f1(job: Job, cases: Examples, scores: Floats) -> Floats:
    """For each target: macro-F1, or micro-F1 where it is multi-label."""
    figures = validation_figures(job.targets, scores, cases)
    averages = {target.name: "micro_f1" if target.kind == "multi" else "macro_f1" for target in job.targets}
    return np.array([own[averages[name]] for name, own in figures.items()])
