"""A user's own corpus: a table with a text and its labels in each row."""

import re
from collections.abc import Iterable
from dataclasses import replace

from decidendi.corpora.corpus import Case, Corpus
from decidendi.corpora.labels import NULLS, LabelCell, column_labels, label_cell
from decidendi.corpora.options import CorpusOptions
from decidendi.corpora.spool import Spool
from decidendi.documents.row import Row, column_key, no_column, shown
from decidendi.errors import DecidendiError, raising

_SPLITS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "development", "val", "valid", "validation"), "dev"),
    **dict.fromkeys(("test", "testing"), "test"),
    # ILDC's cases with experts' explanations, which are neither learnt from nor part of its test split.
    "expert": "expert",
}
_WORD = re.compile("[a-z]+")
_YEAR_COLUMNS = ("year", "date", "decision date", "decision_date", "judgment date", "judgment_date")
_YEAR = re.compile(r"(?<!\d)((?:1[5-9]|20)\d\d)(?:[01]\d[0-3]\d)?(?!\d)")


def load_table(rows: Iterable[Row | DecidendiError], name: str, options: CorpusOptions) -> Corpus:
    """Stops at the first bad row: figures from a corpus that lost rows would mislead."""
    columns = {target: column_key(target) for target in options.labels or ("label",)}
    cells: dict[str, list[LabelCell]] = {target: [] for target in columns}
    spool = Spool()
    cases = []
    row_of: dict[str, tuple[str, int]] = {}
    found: dict[str, None] = {}
    source = name
    for row in raising(rows):
        case = _unlabelled_case(row, name, spool, hidden={"split", *columns.values()})
        if case.id in row_of:
            file, number = row_of[case.id]
            raise row.error(f"has the same id as {f'row {number}' if file == row.source else file}")
        row_of[case.id] = row.source, row.number
        cases.append(case)
        for target, column in columns.items():
            cells[target].append(label_cell(row, column))
        found.update(dict.fromkeys(row.cells))
        source = row.source
    if not cases:
        raise DecidendiError(f"{source}: the table is empty")

    multi = set(map(column_key, options.multi_label))
    values = {target: column_labels(cells[target], column in multi) for target, column in columns.items()}
    for target, column in columns.items():
        if column not in found:
            raise DecidendiError(
                f"{source}: {no_column(target, found)}; name the labels' column with --label"
            )
        if all(value is None for value in values[target]):
            raise DecidendiError(f"{source}: the column {target!r} has no labels")
    labelled = (
        replace(case, labels={t: value for t in columns if (value := values[t][index]) is not None})
        for index, case in enumerate(cases)
    )
    return Corpus(name, tuple(labelled))


def _unlabelled_case(row: Row, table: str, spool: Spool, hidden: set[str]) -> Case:
    document = row.document(table)
    metadata = {column: cell for column, cell in document.metadata.items() if column not in hidden}
    return Case(document.id, spool.keep(document.text), {}, _split(row, table), _year(row), metadata)


def _split(row: Row, table: str) -> str:
    if "split" not in row.cells:
        # Of several files or sheets, test.csv must not be learnt from. One alone is the whole corpus.
        words = _WORD.findall(row.file.removeprefix(table).casefold())
        return next((_SPLITS[word] for word in reversed(words) if word in _SPLITS), "train")
    if (split := _SPLITS.get(row.cell("split").casefold())) is None:
        raise row.error(f"the split is {shown(row.cell('split'))}, not train, dev or test")
    return split


def _year(row: Row) -> int | None:
    for column in _YEAR_COLUMNS:
        if (cell := row.cell(column)) and cell.casefold() not in NULLS:
            if (year := _YEAR.search(cell)) is None:
                raise row.error(f"the {column} {shown(cell)} has no year of four digits, as 2014-03-31 has")
            return int(year[1])
    return None
