"""ILDC (Malik et al. 2021), single and multi, and tables in its layout, as LegalEval's are."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from decidendi.corpora.corpus import Corpus
from decidendi.corpora.labels import label_key
from decidendi.corpora.options import CorpusOptions
from decidendi.corpora.table import load_table
from decidendi.courts.india.labels import ACCEPTED, REJECTED, TARGET
from decidendi.documents.files import read_rows
from decidendi.documents.row import Row, column_key, shown
from decidendi.errors import DecidendiError, raising

CREDIT = (
    "ILDC, by Malik et al. (ILDC for CJPE, ACL 2021), drawn from judgments of the Supreme Court of India. "
    "Its licence is non-commercial: treat weights trained on it so too."
)
OPEN_CREDIT = (
    "Judgments of the Supreme Court of India from IN-Abs (Shukla et al. 2022) and AILA 2019 (Bhattacharya "
    "et al.), both CC BY. Each label was read by rule from the closing lines, so a few are wrong."
)

_COLUMNS = {"text", "label", "split", "name"}
_ILDC_NAME = re.compile(r"((?:19|20)[0-9]{2})_[0-9]+(?:\.txt)?")
_OPEN_NAME = re.compile(r"(?:inabs_|aila_C)[0-9]+\.txt")
_OUTCOMES = {"0": REJECTED, "1": ACCEPTED, REJECTED: REJECTED, ACCEPTED: ACCEPTED}


def matches(path: Path) -> bool:
    """Anyone's table may have these columns, so the file or its first case must be named as ILDC's are."""
    try:
        row = next(read_rows(path)) if path.is_file() else None
    except DecidendiError:
        return False
    if not isinstance(row, Row) or not row.cells.keys() >= _COLUMNS:
        return False
    if path.name.lower().startswith(("ildc", "sci_outcomes")):
        return True
    named = _ILDC_NAME.fullmatch(row.cell("name")) or _OPEN_NAME.fullmatch(row.cell("name"))
    return bool(named) and label_key(row.cell("label")) in _OUTCOMES


def load(path: Path, options: CorpusOptions) -> Corpus:
    corpus = load_outcomes(read_rows(path), path.name, options, id_column="name")
    is_open = any(_OPEN_NAME.fullmatch(case.id) for case in corpus.cases)
    return replace(corpus, credit=OPEN_CREDIT if is_open else CREDIT)


def load_outcomes(
    rows: Iterable[Row | DecidendiError], name: str, options: CorpusOptions, id_column: str
) -> Corpus:
    """The column `label` becomes the target `outcome`, unless `options` asks for it by its own name."""
    options = options.model_copy(update={"labels": options.labels or (TARGET,)})
    as_outcome = TARGET in map(column_key, options.labels)
    corpus = load_table(_named(rows, id_column, as_outcome), name, options)
    return replace(corpus, court="india")


def _named(rows: Iterable[Row | DecidendiError], id_column: str, as_outcome: bool) -> Iterator[Row]:
    for row in raising(rows):
        cells = {column: cell for column, cell in row.cells.items() if column != id_column}
        cells["id"] = row.cell(id_column)
        if dated := _ILDC_NAME.fullmatch(row.cell(id_column)):
            cells.setdefault("year", dated[1])
        if as_outcome:
            # Left among the metadata, the number would be a perfect shortcut.
            cells.pop("label", None)
            cells[TARGET] = _outcome(row)
        yield replace(row, cells=cells)


def _outcome(row: Row) -> str | None:
    if not (label := row.cell("label")):
        return None
    if label_key(label) not in _OUTCOMES:
        raise row.error(f"the label is {shown(label)}, not 0 ({REJECTED}) or 1 ({ACCEPTED})")
    return _OUTCOMES[label_key(label)]
