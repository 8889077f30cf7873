"""A corpus becomes an index folder."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from decidendi.corpora.corpus import Case, Corpus
from decidendi.corpora.loading import CorpusSource, load_corpus
from decidendi.corpora.spool import Spool
from decidendi.courts.preparation import prepare
from decidendi.documents.row import column_key
from decidendi.errors import DecidendiError
from decidendi.explain.similar import layout, terms
from decidendi.explain.similar.decided import AT_ISSUE, Decided
from decidendi.explain.similar.index import Index
from decidendi.runtime.arrays import Floats, Ints
from decidendi.runtime.folder import copy_model
from decidendi.runtime.predictor import Predictor


def build_index(
    corpus: CorpusSource,
    out: str | Path,
    predictor: Predictor | None = None,
    splits: Sequence[str] | None = None,
    *,
    court: str | None = None,
    track: Callable[[Sequence[Case]], Iterable[Case]] = iter,
) -> Index:
    """Index the cases of some splits, or of all. Only an earlier index is ever replaced.

    A model that predicts the corpus's articles is copied in, so that retraining it leaves the index whole.
    """
    out = Path(out)
    with layout.FORMAT.replacing(out) as folder:
        corpus = load_corpus(corpus)
        court = court or corpus.court or (predictor.manifest.court if predictor else None)
        cases = _write_cases(track(_choose(corpus, splits)), court, folder)
        if not cases:
            raise DecidendiError(f"{corpus.name}: no case has any words to index")
        target = _target(predictor, cases) if predictor else None
        if predictor and target:
            copy_model(predictor.folder, folder / layout.MODEL)
        manifest = layout.IndexManifest(corpus=corpus.name, credit=corpus.credit, court=court, target=target)
        layout.FORMAT.write_manifest(folder, manifest)
    return Index.open(out)


def _choose(corpus: Corpus, splits: Sequence[str] | None) -> Sequence[Case]:
    known = sorted({case.split for case in corpus.cases})
    if unknown := [split for split in splits or () if split not in known]:
        raise DecidendiError(f"{corpus.name}: has no {unknown[0]!r} split: it has {', '.join(known)}")
    return [case for case in corpus.cases if not splits or case.split in splits]


def _write_cases(cases: Iterable[Case], court: str | None, folder: Path) -> tuple[Decided, ...]:
    decided, counted, ends = [], [], [0]
    frequencies = np.zeros(terms.BUCKETS, dtype=np.int32)
    # Weights need the whole corpus's frequencies, and until then its counts may not fit in memory.
    spool = Spool()
    with (folder / layout.SENTENCES).open("wb") as file:
        for case in cases:
            prepared = prepare(case.document, court)
            found, counts = terms.count_terms(prepared.sentences)
            if len(found):
                frequencies[found] += 1
                decided.append(Decided.of(case, prepared.stated))
                counted.append(spool.keep_bytes(np.array([found, counts], dtype=np.int32).tobytes()))
                ends.append(ends[-1] + file.write(layout.pack_sentences(prepared)))
    if decided:
        idf = terms.inverse_frequencies(frequencies, len(decided))
        pairs = (np.frombuffer(read(), dtype=np.int32).reshape(2, -1) for read in counted)
        arrays = _postings([terms.weigh(found, counts, idf) for found, counts in pairs])
        known = np.flatnonzero(idf).astype(np.int32)
        arrays |= {"known": known, "idf": idf[known], "ends": np.array(ends)}
        (folder / layout.VECTORS).write_bytes(save(arrays))
        (folder / layout.CASES).write_bytes(layout.CASE_LIST.dump_json(tuple(decided)))
    return tuple(decided)


def _postings(vectors: Sequence[tuple[Ints, Floats]]) -> dict[str, Ints | Floats]:
    """An inverted index: every (term, case, value), sorted by term."""
    found, values = (np.concatenate(part) for part in zip(*vectors, strict=True))
    rows = np.repeat(np.arange(len(vectors), dtype=np.int32), [len(one) for one, _ in vectors])
    order = np.argsort(found, kind="stable")
    return {"terms": found[order], "rows": rows[order], "values": values[order].astype(np.float16)}


def _target(predictor: Predictor, cases: Sequence[Decided]) -> str | None:
    """The model's multi-label target that knows most of these cases' articles, if one knows any."""
    articles = {article for case in cases for article in case.at_issue}
    known = {
        target.name: (count, column_key(target.name) == AT_ISSUE)
        for target in predictor.manifest.targets
        if target.kind == "multi" and (count := len(articles.intersection(target.labels)))
    }
    return max(known, key=known.__getitem__, default=None)
