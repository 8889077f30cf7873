"""ILDC as the IL-TUR benchmark (Joshi et al. 2024) publishes it: its `cjpe` task, a file for each split."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from decidendi.corpora import ildc
from decidendi.corpora.corpus import Corpus
from decidendi.corpora.options import CorpusOptions
from decidendi.documents.files import read_rows
from decidendi.documents.row import Row
from decidendi.errors import raising

CREDIT = f"{ildc.CREDIT} As published in IL-TUR (Joshi et al. 2024)."

_FILE = re.compile(
    r"(?P<part>(?P<variant>single|multi)_(?:train|dev)|test|expert)"
    r"(?:-[0-9]+-of-[0-9]+)?\.(?:jsonl?|parquet|csv)(?:\.gz)?"
)
_COLUMNS = ("id", "text", "label")


def matches(path: Path) -> bool:
    """A folder of the splits' files, or one variant's training file among them."""
    return any(variant for _, _, variant in _files(path if path.is_dir() else path.parent)) and (
        path.is_dir() or path.name.startswith(("single_train", "multi_train"))
    )


def load(path: Path, options: CorpusOptions) -> Corpus:
    """A folder with both variants gives `multi`, the larger. The file of `single_train` gives `single`."""
    files = _files(path if path.is_dir() else path.parent)
    variant = min(found for _, _, found in files if found) if path.is_dir() else path.name.partition("_")[0]
    name = f"IL-TUR {variant}"
    # One file at a time, since the experts' cases are test cases too, under the same ids.
    cases = [
        case
        for file, split, found in files
        if found in (variant, None)
        for case in ildc.load_outcomes(_rows(file, split), file.name, options, id_column="id").cases
    ]
    return Corpus(name, tuple(cases), court="india", credit=CREDIT)


def _files(folder: Path) -> list[tuple[Path, str, str | None]]:
    """Each file with its split, and its variant unless both share it. A download keeps them under `cjpe`."""
    paths = sorted([*folder.glob("*"), *folder.glob("cjpe/*")])
    named = ((path, _FILE.fullmatch(path.name)) for path in paths)
    return [(path, name["part"].rpartition("_")[2], name["variant"]) for path, name in named if name]


def _rows(path: Path, split: str) -> Iterator[Row]:
    for row in raising(read_rows(path)):
        cells = {column: row.cells[column] for column in _COLUMNS if column in row.cells}
        yield replace(row, cells=cells | {"split": split})
