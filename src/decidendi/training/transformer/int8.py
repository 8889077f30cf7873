"""Whether a CPU runs the encoder in int8, which is kept only if it answers as well."""

import numpy as np
import torch
from torch import nn

from decidendi.evaluation.metrics import Counts
from decidendi.runtime import answers
from decidendi.runtime.arrays import Floats
from decidendi.runtime.window_reader import GRAPH, WindowReader
from decidendi.training.examples import Examples, having
from decidendi.training.recipe import Job
from decidendi.training.transformer.graphs import INT8

MOST_F1_LOST = 0.005
_MOST_CASES = 400
_READ_AT_ONCE = 32


def keep_one_graph(job: Job, combiner: nn.Module, int8: bool | None) -> bool:
    """Leave the fp32 graph or the int8 one in the model's folder, and say whether it is the int8 one."""
    graph, quantised = job.folder / GRAPH, job.folder / INT8
    if not quantised.exists() or int8 is False or (int8 is None and not len(job.validation)):
        quantised.unlink(missing_ok=True)
        return False
    if int8:
        quantised.replace(graph)
        return True
    rows = np.random.default_rng(job.seed).permutation(len(job.validation))[:_MOST_CASES]
    cases = job.validation.take(rows.tolist())
    before = _f1(job, cases, combiner, job.device)
    full = graph.rename(graph.with_suffix(".fp32"))
    quantised.rename(graph)
    lost = float((before - _f1(job, cases, combiner, "cpu")).max())
    kept = lost <= MOST_F1_LOST
    job.progress.note(
        f"int8 changes F1 by {-lost + 0:+.4f} on {len(cases):,} validation cases, "
        f"so a CPU will run {'int8' if kept else 'fp32'}."
    )
    if kept:
        full.unlink()
    else:
        full.replace(graph)
    return kept


@torch.no_grad()
def _f1(job: Job, cases: Examples, combiner: nn.Module, device: str) -> Floats:
    """For each target: macro-F1, or micro-F1 where it is multi-label."""
    reader = WindowReader(job.folder, device, job.cache)
    blocks = job.progress.track(cases.prepared.blocks(_READ_AT_ONCE), "Checking int8")
    vectors = (one for block in blocks for one in reader.read([case.sentences for case in block]))
    scores = torch.cat([combiner(torch.from_numpy(one)) for one in vectors]).numpy()
    chosen = answers.decide(job.targets, answers.probabilities(job.targets, scores))
    figures = []
    for target, place in zip(job.targets, answers.columns(job.targets).values(), strict=True):
        rows = having(cases.cases, target)
        counts = Counts.of(cases.gold[rows, place], chosen[target.name][rows])
        figures.append(counts.averaged("micro" if target.kind == "multi" else "macro")["f1"])
    return np.array(figures)
