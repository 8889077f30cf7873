"""An index folder answers queries. Nothing changes after loading, so threads may share one."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from decidendi.courts.preparation import Prepared, prepare
from decidendi.documents.document import Document
from decidendi.errors import DecidendiError
from decidendi.explain.similar import layout, terms
from decidendi.explain.similar.articles import Articles
from decidendi.explain.similar.decided import Similar
from decidendi.explain.similar.filters import Filters, FilterValues, Years
from decidendi.explain.similar.names import Names
from decidendi.runtime.arrays import Bools, Floats, Ints
from decidendi.runtime.prediction import Answer
from decidendi.runtime.predictor import Predictor

NO_OUTCOME = "no outcome"
"""The group of the cases whose outcome is unknown, such as admissibility decisions."""


class Index:
    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise DecidendiError(f"{folder}: no such index folder: build one with decidendi index")
        self.manifest = layout.FORMAT.read_manifest(folder)
        for name in (layout.CASES, layout.VECTORS, layout.SENTENCES):
            if name not in self.manifest.files:
                raise layout.FORMAT.missing(folder, name)
        layout.FORMAT.check_files(folder, self.manifest)
        self.cases = layout.CASE_LIST.validate_json((folder / layout.CASES).read_bytes())
        self._arrays = load_file(folder / layout.VECTORS)
        self._idf = np.zeros(terms.BUCKETS, dtype=np.float32)
        self._idf[self._arrays["known"]] = self._arrays["idf"]
        self._sentences = np.memmap(folder / layout.SENTENCES, mode="r")
        self._predictor = Predictor(folder / layout.MODEL) if self.manifest.target else None
        self.names = Names(self.manifest.court)
        self._filters = Filters(self.cases, self.names)
        self._articles = Articles(self.cases, self.filters.articles)
        outcomes = np.array([case.outcome or NO_OUTCOME for case in self.cases])
        self._outcomes = {outcome: outcomes == outcome for outcome in (*self.filters.outcomes, NO_OUTCOME)}

    @classmethod
    def open(cls, folder: str | Path) -> "Index":
        return cls(Path(folder))

    def __len__(self) -> int:
        return len(self.cases)

    @property
    def filters(self) -> FilterValues:
        return self._filters.values

    @property
    def threaded(self) -> bool:
        return self._predictor is not None and self._predictor.threaded

    def check_filters(self, article: str | None, state: str | None, year: Years | None) -> None:
        """Refuse now what a search would refuse."""
        self._filters.allowed(article, state, year)

    def search(
        self,
        document: Document | str,
        top: int = 5,
        article: str | None = None,
        state: str | None = None,
        year: Years | None = None,
    ) -> list[Similar]:
        """The nearest cases, best first. A case that shares no word with the query is never among them."""
        return self.rank(document, article, state, year).nearest(top)

    def search_by_outcome(
        self,
        document: Document | str,
        top: int = 5,
        article: str | None = None,
        state: str | None = None,
        year: Years | None = None,
    ) -> dict[str, list[Similar]]:
        """The nearest cases of each outcome: those won beside those lost."""
        return self.rank(document, article, state, year).by_outcome(top)

    def rank(
        self,
        document: Document | str,
        article: str | None = None,
        state: str | None = None,
        year: Years | None = None,
    ) -> "Ranking":
        """Score every case once, for several lists."""
        allowed = self._filters.allowed(article, state, year)
        prepared = prepare(Document(document) if isinstance(document, str) else document, self.manifest.court)
        query = terms.weigh(*terms.count_terms(prepared.sentences), self._idf)
        closeness = self._closeness(*query)
        agreement = self._articles.agreement(closeness, self._predicted(prepared))
        # Articles count for less as the wording nears a copy, so a case always finds itself first.
        scores = closeness * (closeness + (1 - closeness) * agreement**2)
        return Ranking(prepared.document.id, self, query, scores * allowed, self._outcomes)

    def sentences(self, row: int) -> tuple[list[str], list[int | None]]:
        """What was indexed of `cases[row]`, and each sentence's paragraph number."""
        start, end = self._arrays["ends"][row : row + 2]
        return layout.unpack_sentences(self._sentences[start:end].tobytes())

    def _closeness(self, found: Ints, values: Floats) -> Floats:
        """The cosine of each case with the query."""
        starts, ends = np.searchsorted(self._arrays["terms"], [found, found + 1])
        postings = [slice(0), *map(slice, starts.tolist(), ends.tolist())]
        rows, theirs = (
            np.concatenate([self._arrays[name][one] for one in postings]) for name in ("rows", "values")
        )
        cosines: Floats = np.minimum(
            np.bincount(rows, theirs * np.repeat(values, ends - starts), len(self)), 1.0
        )
        return cosines

    def _predicted(self, prepared: Prepared) -> dict[str, float]:
        if self._predictor is None or self.manifest.target is None or not prepared.sentences:
            return {}
        answer = self._predictor.predict([prepared])[0].targets[self.manifest.target]
        return dict(answer.probabilities) if isinstance(answer, Answer) else {}


@dataclass(frozen=True, eq=False)
class Ranking:
    """One query's score for each case of an index."""

    id: str
    """The query's."""
    index: Index
    query: tuple[Ints, Floats] = field(repr=False)
    scores: Floats = field(repr=False)
    outcomes: dict[str, Bools] = field(repr=False)
    _found: dict[int, Similar] = field(default_factory=dict, init=False, repr=False)
    """By row. Finding a case's passage is the costly part, and a case may stand in several lists."""

    def nearest(self, top: int = 5) -> list[Similar]:
        return self._best(self.scores, top)

    def by_outcome(self, top: int = 5) -> dict[str, list[Similar]]:
        """Every outcome in the index, though it has no case to show; then NO_OUTCOME, if that has."""
        groups = {outcome: self._best(self.scores * rows, top) for outcome, rows in self.outcomes.items()}
        return {outcome: found for outcome, found in groups.items() if found or outcome != NO_OUTCOME}

    def to_record(self, top: int = 5) -> dict[str, Any]:
        """The JSON record that the command prints."""
        groups = self.by_outcome(top)
        return {
            "id": self.id,
            "similar": [one.to_record() for one in self.nearest(top)],
            "by_outcome": {outcome: [one.to_record() for one in found] for outcome, found in groups.items()},
        }

    def _best(self, scores: Floats, top: int) -> list[Similar]:
        if top < 1:
            raise DecidendiError(f"ask for at least one case, not {top}")
        rows = np.flatnonzero(scores)
        best = rows[np.argsort(-scores[rows], kind="stable")[:top]].tolist()
        self._found.update({row: self._similar(row) for row in best if row not in self._found})
        return [self._found[row] for row in best]

    def _similar(self, row: int) -> Similar:
        sentences, paragraphs = self.index.sentences(row)
        closest = terms.closest_sentence(sentences, *self.query)
        score = round(float(self.scores[row]), 6)
        return Similar(self.index.cases[row], score, sentences[closest], paragraphs[closest])
