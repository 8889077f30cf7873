"""What a corpus is built from: documents, HUDOC's metadata for them, and a corpus to add to."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from decidendi.corpora.building.heading import complete
from decidendi.corpora.building.labelling import Entry
from decidendi.corpora.built import labelled_targets
from decidendi.corpora.corpus import Case, Corpus
from decidendi.corpora.duplicates import Sketch
from decidendi.corpora.ecthr_targets import TARGETS
from decidendi.corpora.hudoc.record import Record, find_item_id
from decidendi.corpora.hudoc.store import Store
from decidendi.corpora.loading import load_corpus
from decidendi.corpora.options import CorpusOptions
from decidendi.corpora.spool import Spool
from decidendi.courts.preparation import prepare
from decidendi.documents.columns import Columns
from decidendi.documents.document import Document
from decidendi.documents.files import is_table, read_rows
from decidendi.documents.reading import read_inputs
from decidendi.errors import DecidendiError, raising


def read_documents(
    inputs: Iterable[str | Path], metadata: Path | None, columns: Columns
) -> Iterator[tuple[Document, Record] | DecidendiError]:
    """Each document with all that is known of it: from its own row, a fetch's metadata or the given table."""
    known = _read_metadata(metadata) if metadata else {}
    paths: list[str | Path] = []
    for path in inputs:
        store = Store(Path(path)) if path and Store.is_at(Path(path)) else None
        paths.append(store.documents if store else path)
        known = (store.metadata() if store else {}) | known
    for document in read_inputs(paths, columns):
        if isinstance(document, DecidendiError):
            yield document
            continue
        item_id = document.metadata.get("itemid") or find_item_id(document.id)
        yield document, Record.of({**document.metadata, **known.get(item_id, {}), "itemid": item_id})


def _read_metadata(table: Path) -> dict[str, dict[str, str]]:
    known = {}
    # The readers want a column of text, and the item id is the one that this table must have.
    for row in raising(read_rows(table, Columns(text="itemid"))):
        known[row.cell("text")] = {name: cell for name in row.cells if (cell := row.cell(name))}
    return known


def read_existing(path: Path) -> Corpus:
    targets = labelled_targets(path) if path.is_file() and is_table(path) else ()
    corpus = load_corpus(path, CorpusOptions(labels=targets))
    if not any(target in case.labels for case in corpus.cases for target in TARGETS):
        raise DecidendiError(f"{path}: cannot be merged, since it has none of {', '.join(TARGETS)}")
    return corpus


def existing_entry(case: Case, source: str, spool: Spool) -> Entry:
    """Its text is prepared like a new one's, or the paragraph numbers would tell where a case came from."""
    text = prepare(case.document, "ecthr").text
    record = complete(Record.of({**case.metadata, "itemid": find_item_id(case.id)}), text, 0)
    metadata = {"source": source, **case.metadata}
    return Entry(replace(case, read_text=spool.keep(text), metadata=metadata), record, Sketch.of(text))
