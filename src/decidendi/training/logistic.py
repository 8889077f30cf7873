"""Logistic regression over sparse vectors, for all targets at once, a block of documents at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional

from decidendi.runtime.ngrams import Ngrams
from decidendi.runtime.tokens import Tokens
from decidendi.training.loss import cross_entropy, label_tensors, prior_scores
from decidendi.training.recipe import Job
from decidendi.training.shelf import Shelf

_DOCUMENTS_IN_BLOCK = 4096


def vector_blocks(documents: Iterable[Tokens], ngrams: Ngrams) -> Iterator[sparse.csr_array]:
    """The documents' TF-IDF vectors, as the rows of sparse matrices."""
    vectors = map(ngrams.vector, documents)
    while block := list(islice(vectors, _DOCUMENTS_IN_BLOCK)):
        features, values = zip(*block, strict=True)
        starts = np.cumsum([0, *map(len, features)], dtype=np.int32)
        parts = np.concatenate(values), np.concatenate(features).astype(np.int32), starts
        yield sparse.csr_array(parts, shape=(len(block), len(ngrams.keys)))


def fit_logistic(
    job: Job, documents: Iterable[Tokens], ngrams: Ngrams, c: Tensor, contrast: float, steps: int
) -> tuple[Tensor, Tensor]:
    """Weights, [n-grams, columns], and biases. `c` is each column's inverse strength of the L2 penalty.

    `contrast`, from 0 to 1, eases the penalty on the n-grams that part a label's cases from the others.
    """
    blocks = Shelf((block, block.T.tocsr()) for block in vector_blocks(documents, ngrams))
    gold, known = label_tensors(job.train)
    # Centring parts the biases from the weights, and L-BFGS then needs far fewer steps.
    mean = torch.from_numpy(np.sum([block.sum(axis=0) for block, _ in blocks], axis=0) / len(gold))
    prior = prior_scores(job.targets, gold, known)
    # The fit is on weights divided by this, which all bear one penalty.
    freedom = (c / c.max()).sqrt() * (1 - contrast + contrast * _log_count_ratios(blocks, gold, known))
    penalty = 1 / c.max()
    weights = torch.zeros(len(ngrams.keys), gold.shape[1], requires_grad=True)
    shifts = torch.zeros_like(prior, requires_grad=True)
    optimizer = torch.optim.LBFGS(
        [weights, shifts], max_iter=steps, history_size=6, line_search_fn="strong_wolfe"
    )
    ticks = iter(job.progress.track(range(steps), "Fitting the linear part"))

    def fitted() -> tuple[Tensor, Tensor]:
        scaled = weights.detach() * freedom
        return scaled, prior + 0.1 * shifts.detach() - mean @ scaled

    def objective() -> Tensor:
        next(ticks, None)
        current, offsets = fitted()
        total, gradient, by_bias = torch.zeros(()), torch.zeros_like(current), torch.zeros_like(prior)
        for (block, transposed), truth, weight in zip(
            blocks,
            torch.split(gold, _DOCUMENTS_IN_BLOCK),
            torch.split(known, _DOCUMENTS_IN_BLOCK),
            strict=True,
        ):
            scores = (_multiply(block, current) + offsets).requires_grad_()
            loss = cross_entropy(job.targets, scores, truth, weight)
            [errors] = torch.autograd.grad(loss, scores)
            total += loss.detach()
            gradient += _multiply(transposed, errors)
            by_bias += errors.sum(dim=0)
        weights.grad = gradient.addr_(mean, by_bias, alpha=-1).mul_(freedom).add_(weights.detach() * penalty)
        shifts.grad = 0.1 * by_bias
        return total + weights.detach().square().sum() * penalty / 2

    optimizer.step(objective)  # type: ignore[no-untyped-call]
    list(ticks)
    return fitted()


def _log_count_ratios(
    blocks: Shelf[tuple[sparse.csr_array, sparse.csr_array]], gold: Tensor, known: Tensor
) -> Tensor:
    """How unevenly each n-gram falls between cases with and without each label (Wang and Manning 2012)."""
    sides = torch.split(torch.cat([gold * known, (1 - gold) * known], dim=1), _DOCUMENTS_IN_BLOCK)
    counts = torch.ones(())
    for (_, transposed), side in zip(blocks, sides, strict=True):
        counts = counts + _multiply(transposed.sign(), side)
    held, lacked = (counts / counts.sum(dim=0)).log().chunk(2, dim=1)
    return (held - lacked).abs()


def _multiply(matrix: sparse.csr_array, dense: Tensor) -> Tensor:
    # Several times faster than SciPy's product, and on every core.
    features, starts, values = (
        torch.from_numpy(part) for part in (matrix.indices, matrix.indptr, matrix.data)
    )
    return functional.embedding_bag(
        features, dense, starts, mode="sum", per_sample_weights=values, include_last_offset=True
    )
