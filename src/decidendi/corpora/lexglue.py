"""LexGLUE's ECtHR tasks (Chalkidis et al. 2022): A gives the violated articles, and B the alleged ones."""

import re
from pathlib import Path

from decidendi.corpora.corpus import Benchmark, Case, Corpus
from decidendi.corpora.ecthr_targets import chosen_targets
from decidendi.corpora.options import CorpusOptions
from decidendi.corpora.spool import Spool
from decidendi.documents.files import read_rows
from decidendi.documents.row import Row
from decidendi.errors import DecidendiError, raising

NAME = "LexGLUE"
ARTICLES = ("2", "3", "5", "6", "8", "9", "10", "11", "14", "P1-1")
"""By the index that the `labels` column holds."""
SPLITS = {"train": "train", "validation": "dev", "test": "test"}
CREDIT = (
    "LexGLUE, by Chalkidis et al. (ACL 2022), drawn from the Court's HUDOC database. The ECtHR cases are "
    "published under CC BY-NC-SA 4.0: treat them, and weights trained on them, as non-commercial."
)

_TARGETS = {"a": "violated", "b": "at_issue"}
_TASK = re.compile(r"(?:ecthr|lex[-_]?glue)[-_ ]?([ab])(?![a-z0-9])", re.I)
_FILE = re.compile(
    r"(?:.*[-_.])?(train|validation|test)(?:-[0-9]+(?:-of-[0-9]+)?)?\.(?:parquet|jsonl(?:\.gz)?)", re.I
)


def matches(path: Path) -> bool:
    files = _files(path)
    if not files or not (path.is_dir() or _task(path)):
        return False
    row = next(read_rows(next(iter(files))))
    if not isinstance(row, Row) or not isinstance(row.cells["text"], list):
        return False
    labels = row.cells.get("labels")
    return isinstance(labels, list) and all(isinstance(label, int) for label in labels)


def load(path: Path, options: CorpusOptions) -> Corpus:
    # The two tasks have the same columns and texts, so only a name tells them apart.
    tasks = {_task(file) for file in _files(path)}
    if len(tasks) > 1 or (task := tasks.pop()) is None:
        raise DecidendiError(f"{path}: put each LexGLUE task in a folder of its own, ecthr_a or ecthr_b")
    (target,) = chosen_targets(path, options, [_TARGETS[task]])
    spool = Spool()
    cases: dict[str, list[Case]] = {split: [] for split in SPLITS}
    for file, split in _files(path).items():
        for row in raising(read_rows(file)):
            name, text = f"{split}:{len(cases[split])}", spool.keep(row.document(file.name).text)
            cases[split].append(Case(name, text, {target: _articles(row)}, SPLITS[split]))
    every = tuple(case for split in cases.values() for case in split)
    title = f"{NAME} ECtHR {task.upper()}"
    return Corpus(title, every, court="ecthr", credit=CREDIT, benchmark=Benchmark(ARTICLES, threshold=0.5))


def _files(path: Path) -> dict[Path, str]:
    files = sorted(path.glob("[!.]*")) if path.is_dir() else [path]
    return {file: named[1].lower() for file in files if (named := _FILE.fullmatch(file.name))}


def _task(file: Path) -> str | None:
    named = _TASK.search(file.name) or _TASK.search(file.resolve().parent.name)
    named = named or _TASK.search(file.absolute().parent.name)
    return named[1].lower() if named else None


def _articles(row: Row) -> tuple[str, ...]:
    indexes = row.cells.get("labels")
    if not isinstance(indexes, list) or not all(index in range(len(ARTICLES)) for index in indexes):
        raise row.error(f"labels is not a list of numbers from 0 to {len(ARTICLES) - 1}")
    return tuple(article for index, article in enumerate(ARTICLES) if index in indexes)
