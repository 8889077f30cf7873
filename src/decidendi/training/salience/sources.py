"""The cases that a config's sources mark, none of them a test case."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from decidendi.corpora.corpus import Case, Corpus
from decidendi.corpora.loading import load_corpus
from decidendi.corpora.options import Division
from decidendi.corpora.rationales import Cited, read_gold, read_headnotes
from decidendi.courts.preparation import Prepared, prepare
from decidendi.courts.registry import get_court
from decidendi.documents.document import Document
from decidendi.documents.reading import read_inputs
from decidendi.documents.row import NO_TEXT
from decidendi.errors import DecidendiError
from decidendi.runtime.arrays import Floats
from decidendi.runtime.fingerprints import fingerprints
from decidendi.training.config import Config
from decidendi.training.salience import signals

_HEADNOTES = "cases, by the sentences that their headnotes repeat"
_CITED = "cases, by a list of the paragraphs that the court's reasoning cites"
_JUDGMENTS = "whole judgments, by the paragraphs that their reasoning refers back to"


def marked_cases(corpus: Corpus, config: Config) -> Iterator[tuple[str, Prepared, Floats]]:
    """Each case once, with the kind of its source and a mark for each sentence."""
    seen: set[int] = set()
    for kind, prepared, marks in _marked(corpus, config):
        own = fingerprints(prepared, config.court)
        story = _story(prepared, config.court)
        marks = marks[: len(story.spans)]
        # A case ranks nothing if all its sentences are marked alike.
        if len(set(marks.tolist())) > 1 and seen.isdisjoint(own):
            seen.update(own)
            yield kind, story, marks


def _story(prepared: Prepared, court: str | None) -> Prepared:
    """A user's statement of facts has no statutes at its end, so places are learnt without them."""
    if not court or not prepared.sentences:
        return prepared
    last = prepared.paragraph_at(prepared.spans[get_court(court).story_length(prepared.sentences) - 1][0])
    end = max(n for n, (start, _) in enumerate(prepared.spans, 1) if prepared.paragraph_at(start) == last)
    return replace(prepared, spans=prepared.spans[:end], sentences=prepared.sentences[:end])


def _marked(corpus: Corpus, config: Config) -> Iterator[tuple[str, Prepared, Floats]]:
    assert config.salience is not None
    named, beside = config.salience, corpus.path.parent if corpus.path else Path()
    learnable = [case for case in corpus.cases if _is_learnable(case)]

    def read(document: Document) -> Prepared:
        return prepare(document, config.court, keep_numbers=config.keep_numbers)

    if named.headnotes:
        headnotes = read_headnotes(beside / named.headnotes)
        cases = [case for case in learnable if case.id in headnotes]
        for case in random.Random(config.seed).sample(cases, min(len(cases), named.most_headnotes)):
            prepared = read(case.document)
            yield _HEADNOTES, prepared, signals.repeated(prepared, headnotes[case.id])
    if named.cited:
        cited = read_gold(beside / named.cited)
        if not isinstance(cited, Cited):
            raise DecidendiError(f"{named.cited}: experts' explanations are for evaluation alone")
        for case in learnable:
            if case.id in cited.cases:
                prepared = read(case.document)
                yield _CITED, prepared, signals.on_lines(prepared, cited.cases[case.id])
    if named.judgments:
        for document in _unreserved(beside / named.judgments, corpus, config):
            prepared = read(document)
            yield _JUDGMENTS, prepared, signals.cited_by_reasoning(prepared)


def _unreserved(path: Path, corpus: Corpus, config: Config) -> Iterator[Document]:
    """The judgments whose ids or file names show that they are no test case."""
    cases = corpus.cases
    if corpus.path:
        # As loaded for training, the corpus may lack some of its published test cases.
        whole = config.corpus.model_copy(update=Division().model_dump() | {"task": "published"})
        cases += load_corpus(corpus.path, whole).cases
    pattern = get_court(config.court).case_id if config.court else None
    reserved = {case.id for case in cases if not _is_learnable(case)}
    for document in read_inputs(path):
        if isinstance(document, DecidendiError):
            # Exports of HUDOC have a null where the Court gave no text.
            if str(document).endswith(NO_TEXT):
                continue
            raise document
        name = Path(document.id)
        ids = pattern.findall(name.name) if pattern else [document.id, name.name, name.stem]
        if ids and reserved.isdisjoint(ids):
            yield document


def _is_learnable(case: Case) -> bool:
    return case.split in ("train", "dev")
