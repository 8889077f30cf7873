"""A document's file, read but not yet parsed, so that another process or machine can do the costly part."""

import io
from dataclasses import dataclass, field, replace

from decidendi.documents.document import Document
from decidendi.documents.formats import DOCUMENT_READERS
from decidendi.documents.packing import reporting
from decidendi.documents.row import cell_text, text_fault
from decidendi.errors import DecidendiError


@dataclass(frozen=True)
class Unparsed:
    data: bytes = field(repr=False)
    kind: str
    """A key of `DOCUMENT_READERS`."""
    name: str
    source: str
    """The file, as messages name it."""

    def document(self) -> Document:
        with reporting(self.source):
            document = DOCUMENT_READERS[self.kind](io.BufferedReader(io.BytesIO(self.data)), self.source)
        if fault := text_fault(document.text):
            raise DecidendiError(f"{self.source}: {fault}")
        return replace(document, id=cell_text(self.name))


Item = Document | Unparsed | DecidendiError
"""One document's place in the input."""


def parsed(item: Item) -> Document | DecidendiError:
    try:
        return item.document() if isinstance(item, Unparsed) else item
    except DecidendiError as error:
        return error
