"""Whatever a user names as a corpus becomes a Corpus."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from decidendi.corpora import built, echr2019, ildc, iltur, lexglue
from decidendi.corpora.corpus import Corpus
from decidendi.corpora.options import CorpusOptions
from decidendi.corpora.splits import divide
from decidendi.corpora.table import load_table
from decidendi.documents.files import read_rows
from decidendi.documents.row import make_row
from decidendi.errors import DecidendiError

CorpusSource = str | Path | Corpus | Iterable[Mapping[str, object]]


class Layout(Protocol):
    """A module that knows one public corpus."""

    def matches(self, path: Path) -> bool: ...
    def load(self, path: Path, options: CorpusOptions) -> Corpus: ...


LAYOUTS: tuple[Layout, ...] = (echr2019, lexglue, ildc, iltur, built)
_DEFAULTS = CorpusOptions()
_ROWS = "rows"


def load_corpus(source: CorpusSource, options: CorpusOptions = _DEFAULTS) -> Corpus:
    """Load a public layout, a table, or rows such as `{"text": ..., "label": ...}`."""
    return divide(_read(source, options), options)


def _read(source: CorpusSource, options: CorpusOptions) -> Corpus:
    if isinstance(source, Corpus):
        return source
    if not isinstance(source, str | Path):
        rows = (options.columns.rename(make_row(_ROWS, *numbered)) for numbered in enumerate(source, start=1))
        return load_table(rows, _ROWS, options)
    path = Path(source)
    if not path.exists():
        raise DecidendiError(f"{path}: no such file or folder")
    if layout := next((layout for layout in LAYOUTS if layout.matches(path)), None):
        return replace(layout.load(path, options), path=path)
    return replace(load_table(read_rows(path, options.columns), path.name, options), path=path)
