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
    job: Job, documents: Iterable[Tokens], ngrams: Ngrams, c: float, steps: int
) -> tuple[Tensor, Tensor]:
    """Weights, [n-grams, columns], and biases. `c` is the inverse strength of the L2 penalty."""
    blocks = Shelf((block, block.T.tocsr()) for block in vector_blocks(documents, ngrams))
    gold, known = label_tensors(job.train)
    # Centring parts the biases from the weights, and L-BFGS then needs far fewer steps.
    mean = torch.from_numpy(np.sum([block.sum(axis=0) for block, _ in blocks], axis=0) / len(gold))
    prior = prior_scores(job.targets, gold, known)
    weights = torch.zeros(len(ngrams.keys), gold.shape[1], requires_grad=True)
    shifts = torch.zeros_like(prior, requires_grad=True)
    optimizer = torch.optim.LBFGS(
        [weights, shifts], max_iter=steps, history_size=6, line_search_fn="strong_wolfe"
    )
    ticks = iter(job.progress.track(range(steps), "Fitting the linear part"))

    def biases() -> Tensor:
        return (prior + 0.1 * shifts - mean @ weights).detach()

    def objective() -> Tensor:
        next(ticks, None)
        current, offsets = weights.detach(), biases()
        total, gradient, by_bias = current.square().sum() / (2 * c), current / c, torch.zeros_like(prior)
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
        weights.grad, shifts.grad = gradient.addr_(mean, by_bias, alpha=-1), 0.1 * by_bias
        return total

    optimizer.step(objective)  # type: ignore[no-untyped-call]
    list(ticks)
    return weights.detach(), biases()


def _multiply(matrix: sparse.csr_array, dense: Tensor) -> Tensor:
    # Several times faster than SciPy's product, and on every core.
    features, starts, values = (
        torch.from_numpy(part) for part in (matrix.indices, matrix.indptr, matrix.data)
    )
    return functional.embedding_bag(
        features, dense, starts, mode="sum", per_sample_weights=values, include_last_offset=True
    )
