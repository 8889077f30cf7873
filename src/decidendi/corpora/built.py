"""The file that `corpus build` writes: a plain JSONL table, whose `format` column says what it holds."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from decidendi.corpora import echr2019, lexglue
from decidendi.corpora.corpus import Corpus
from decidendi.corpora.ecthr_targets import TARGETS, chosen_targets
from decidendi.corpora.options import CorpusOptions
from decidendi.corpora.table import load_table
from decidendi.documents.files import read_rows
from decidendi.documents.row import Row, shown
from decidendi.errors import raising

KIND = "decidendi-ecthr/"
FORMAT = f"{KIND}1"
CREDIT = (
    "Cases from HUDOC, by the European Court of Human Rights, which allows non-commercial reuse with credit."
)
_CREDITS = {echr2019.NAME: echr2019.CREDIT, lexglue.NAME: lexglue.CREDIT}


def write_corpus(corpus: Corpus, file: TextIO) -> None:
    for case in corpus.cases:
        # An unknown label is null, and a list known to be empty is [].
        row = {"format": FORMAT, "id": case.id, "split": case.split, "year": case.year}
        labels = {target: case.labels.get(target) for target in TARGETS}
        metadata = {name: cell for name, cell in case.metadata.items() if name not in (*row, *labels)}
        print(json.dumps(row | labels | metadata | {"text": case.read_text()}, ensure_ascii=False), file=file)


def matches(path: Path) -> bool:
    if not path.is_file() or not path.name.lower().endswith((".jsonl", ".jsonl.gz")):
        return False
    row = next(read_rows(path))
    return isinstance(row, Row) and row.cell("format").startswith(KIND)


def load(path: Path, options: CorpusOptions) -> Corpus:
    targets = chosen_targets(path, options, labelled_targets(path) or TARGETS)
    corpus = load_table(_rows(path, targets), path.name, options.model_copy(update={"labels": targets}))
    sources = {case.metadata.get("source", "") for case in corpus.cases}
    credits = [credit for name, credit in _CREDITS.items() if any(s.startswith(name) for s in sources)]
    return replace(corpus, court="ecthr", credit=" ".join([CREDIT, *credits]))


def labelled_targets(table: Path) -> tuple[str, ...]:
    """Those of the ECtHR targets that some row has a label for. Decisions alone have only `at_issue`."""
    found: set[str] = set()
    for row in read_rows(table):
        found.update(target for target in TARGETS if isinstance(row, Row) and row.cell(target))
        if len(found) == len(TARGETS):
            break
    return tuple(target for target in TARGETS if target in found)


def _rows(path: Path, targets: tuple[str, ...]) -> Iterator[Row]:
    # A target that is not asked for must not become metadata, which a model may be told to read.
    hidden = {"format", *TARGETS} - set(targets)
    for row in raising(read_rows(path)):
        if (found := row.cell("format")) not in (FORMAT, ""):
            raise row.error(f"has the format {shown(found)}, and this decidendi reads {FORMAT!r}")
        yield replace(row, cells={name: cell for name, cell in row.cells.items() if name not in hidden})
