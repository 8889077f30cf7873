"""Whatever a user names as a corpus becomes a Corpus."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Protocol

from decidendi.corpora import echr2019
from decidendi.corpora.corpus import Corpus
from decidendi.corpora.options import CorpusOptions
from decidendi.errors import DecidendiError

CorpusSource = str | Path | Corpus | Iterable[Mapping[str, object]]


class Layout(Protocol):
    """A module that knows one public corpus."""

    def matches(self, path: Path) -> bool: ...
    def load(self, path: Path, options: CorpusOptions) -> Corpus: ...


LAYOUTS: tuple[Layout, ...] = (echr2019,)
_DEFAULTS = CorpusOptions()


def load_corpus(source: CorpusSource, options: CorpusOptions = _DEFAULTS) -> Corpus:
    """Load a public layout, a table, or rows such as `{"text": ..., "label": ...}`."""
    if isinstance(source, Corpus):
        return source
    if not isinstance(source, str | Path):
        raise DecidendiError("rows are not a known corpus layout")
    path = Path(source)
    if not path.exists():
        raise DecidendiError(f"{path}: no such file or folder")
    for layout in LAYOUTS:
        if layout.matches(path):
            return layout.load(path, options)
    raise DecidendiError(f"{path}: not a known corpus layout")
