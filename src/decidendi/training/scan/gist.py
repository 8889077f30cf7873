"""Ridge regression from the mean of a case's pretrained token vectors, folded into a score for each token."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from decidendi.runtime.gist import Gist, Words
from decidendi.runtime.ngrams import single_keys
from decidendi.runtime.tokens import Tokens, WordCache
from decidendi.training.examples import Examples
from decidendi.training.shelf import Shelf
from decidendi.training.vocabulary import fit_ngrams

# Beyond this inverse document frequency, a rarer token is mostly a piece of a name.
_RAREST = 6.0
_RARITY_POWER = 1.5
_PENALTY = 0.0025
"""As a share of the means' total variance."""
# A court uses these mostly in quoting someone, so they would make any client's words a case on free speech.
_OF_NO_SUBJECT = (
    "i me my mine we us our you your they them their he she him his her it this that there what when who "
    "i'm we've they'll he'd it's don't didn't won't can't couldn't wouldn't isn't wasn't haven't "
    "am is are was be been do does did have has will would can cannot get got go going "
    "say says said told know so just now not no never any all if because but and or like"
)


def fit_gist(
    documents: Shelf[Tokens], examples: Examples, tokenizer: WordCache, vectors: Tensor, strengths: Tensor
) -> Gist:
    """`strengths` is, for each column, the spread of the scores over cases of the usual length, or 0."""
    rows = _originals(examples)
    documents = documents.take(rows)
    seen = fit_ngrams(documents, len(vectors), single_keys)
    rarity = np.full(len(vectors), _RAREST, dtype=np.float32)
    rarity[seen.keys] = seen.idf.clip(max=_RAREST)
    rarity[tokenizer.tokens([_OF_NO_SUBJECT]).ids] = 0
    words = Words(np.arange(len(vectors)), rarity**_RARITY_POWER, usual=1.0)

    vectors = functional.normalize(vectors, dim=1)
    means, sizes = torch.empty(len(rows), vectors.shape[1]), np.empty(len(rows))
    for row, (ids, values) in enumerate(map(words.values, documents)):
        sizes[row] = values.sum()
        means[row] = torch.from_numpy(values / (sizes[row] or 1)).float() @ vectors[ids]

    columns = strengths.nonzero()[:, 0]
    gold, known = (torch.from_numpy(one[rows]) for one in (examples.gold, examples.known))
    table = torch.stack(
        [_token_scores(vectors, means[known[:, c]], gold[known[:, c], c]) for c in columns], 1
    )
    words = replace(words, usual=float(np.median(sizes)) or 1.0)
    return Gist(words, (table * strengths[columns]).numpy(), columns.numpy())


def _originals(examples: Examples) -> Sequence[int]:
    """Each case's first row. The later ones are repeats or altered copies."""
    firsts: dict[int, int] = {}
    for row, case in enumerate(examples.cases):
        firsts.setdefault(id(case), row)
    return list(firsts.values())


def _token_scores(vectors: Tensor, means: Tensor, gold: Tensor) -> Tensor:
    """Scaled so that the cases' own scores have a mean of 0 and a spread of 1, however rare the label is."""
    if gold.all() or not gold.any():
        return torch.zeros(len(vectors))
    centre = means.mean(dim=0)
    centred = means - centre
    gram = centred.T @ centred
    ridge = (_PENALTY * gram.trace() + 1e-12) * torch.eye(len(gram))
    direction: Tensor = torch.linalg.solve(gram + ridge, centred.T @ gold.float())
    return (vectors @ direction - centre @ direction) / ((centred @ direction).std() + 1e-12)
