"""Training on metadata: which columns a corpus has, and which of them give the decision away."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from decidendi.corpora.corpus import Corpus
from decidendi.documents.row import no_column
from decidendi.errors import DecidendiError
from decidendi.runtime.inputs import as_read
from decidendi.runtime.manifest import Inputs
from decidendi.training.recipe import Job

AFTER_THE_DECISION = frozenset(
    {
        *("branch", "doctypebranch", "doctype", "originatingbody", "importance", "conclusion"),
        *("name", "docname", "article", "violation", "nonviolation", "separateopinion", "judges"),
        *("year", "date", "judgementdate", "decisiondate", "kpdate", "headnote"),
        *("outcome", "violated", "at_issue"),
    }
)
"""As the public corpora and HUDOC name them. Even a title tells: only a judgment's begins "CASE OF"."""


def check_columns(corpus: Corpus, columns: Sequence[str]) -> None:
    found = dict.fromkeys(name for case in corpus.cases if case.split != "test" for name in case.metadata)
    for column in columns:
        if column not in found:
            raise DecidendiError(f"{corpus.name}: metadata: {no_column(column, found)}")


def reading(job: Job, inputs: Inputs) -> Job:
    """The job with its cases as a model of these inputs reads them."""
    if inputs == Inputs():
        return job
    train, validation = (
        replace(part, prepared=part.prepared.map(inputs, partial(as_read, inputs=inputs)))
        for part in (job.train, job.validation)
    )
    return replace(job, train=train, validation=validation)
