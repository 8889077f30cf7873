"""Each case is prepared once, however many runs read it."""

from collections.abc import Hashable

from decidendi.corpora.corpus import Case
from decidendi.corpora.duplicates import Sketch
from decidendi.courts.preparation import Prepared, prepare
from decidendi.documents.document import Document
from decidendi.runtime.fingerprints import fingerprints
from decidendi.training.shelf import Shelf


class Preparations:
    def __init__(self) -> None:
        self.shelf: Shelf[Prepared] = Shelf()
        self.fingerprints: list[list[int]] = []
        self.sketches: list[Sketch] = []
        self.empty: list[bool] = []
        self._places: dict[Hashable, int] = {}

    def place(self, document: Document, court: str | None, keep_numbers: bool) -> int:
        """Where the prepared document stands in `shelf`, `fingerprints`, `sketches` and `empty`."""
        key = document.id, hash((document.text, *document.metadata.items())), court, keep_numbers
        if key not in self._places:
            prepared = prepare(document, court, keep_numbers=keep_numbers)
            self._places[key] = len(self.shelf)
            self.shelf.append(prepared)
            self.fingerprints.append(fingerprints(prepared, court))
            self.sketches.append(Sketch.of(prepared.text))
            self.empty.append(not prepared.sentences)
        return self._places[key]

    def place_of(self, case: Case, court: str | None, keep_numbers: bool) -> int:
        """The same, without reading the text again."""
        key = case.read_text, court, keep_numbers
        if key not in self._places:
            self._places[key] = self.place(case.document, court, keep_numbers)
        return self._places[key]
