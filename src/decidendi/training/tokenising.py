"""A job's cases as tokens, shared between the runs that split words alike."""

from collections.abc import Hashable

from decidendi.runtime.tokens import Tokens, WordCache
from decidendi.training.recipe import Job
from decidendi.training.shelf import Shelf


def tokenised(job: Job, words: WordCache, key: Hashable) -> list[Shelf[Tokens]]:
    """The training and the validation cases. `key` tells `words` from any that gives other tokens."""
    return [
        part.prepared.map(
            key,
            lambda one: words.tokens(one.sentences),
            lambda cases: job.progress.track(cases, "Tokenising"),
        )
        for part in (job.train, job.validation)
    ]
