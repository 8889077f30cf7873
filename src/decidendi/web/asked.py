"""The bodies of requests. The descriptions are those of the API's reference."""

from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field

from decidendi.documents.document import Document
from decidendi.documents.row import cell_text, text_fault
from decidendi.errors import DecidendiError
from decidendi.explain.revision import Revision
from decidendi.runtime.manifest import Frozen

Words = Annotated[str, AfterValidator(cell_text)]

MOST_EDITS = 500
MOST_ROWS = 200


class Body(Frozen):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Case(Body):
    text: Words
    """The whole case."""
    id: Words = ""
    """Comes back in the record."""
    page_starts: tuple[int, ...] = ()
    """The offset at which each page starts, as /api/read gives them for a PDF."""
    metadata: dict[str, Words] = {}
    """A table's other columns, for a model that was trained to read them."""

    def document(self) -> Document:
        return _checked(Document(self.text, self.id, self.metadata, self.page_starts))


class ForModel(Body):
    model: str | None = None
    """A name from /api/models. By default the first."""


class Predict(ForModel, Case):
    answer_all: bool = False
    """Give a figure even where the text is too little to go on."""


class Explain(Predict):
    budget: float = 0.2
    """The most of the case's words that the passages may hold, as a share."""
    target: str | None = None
    """What to explain, such as violated:6. By default the first target that is not withheld."""
    method: str | None = None
    """How passages are weighed, as in `decidendi explain --method`."""


class Filters(Body):
    top: int = Field(5, ge=1, le=50)
    """How many cases to list."""
    article: str | None = None
    """Only cases with this article at issue."""
    state: str | None = None
    """Only cases against this state, by its name or code."""
    year: int | str | None = None
    """A year or a range: 2010, 2005-2010, 2005-."""


class Search(Filters, ForModel, Case):
    pass


class Edit(Body):
    """Offsets count the code points of the text as the edits before this one left it."""

    start: int
    end: int
    words: Words


class Read(ForModel, Case):
    """The page keeps the case and its edits, and sends them each time: the server keeps nothing."""

    target: str | None = None
    edits: tuple[Edit, ...] = Field((), max_length=MOST_EDITS)

    def revision(self) -> Revision:
        revision = Revision(self.document())
        for edit in self.edits:
            revision = revision.edit(edit.start, edit.end, edit.words)
        if revision.text.strip():
            _checked(revision.document)
        return revision


class Compare(Filters, Read):
    pass


class Rows(ForModel):
    cases: tuple[Case, ...] = Field(min_length=1, max_length=MOST_ROWS)


def _checked(document: Document) -> Document:
    if fault := text_fault(document.text):
        raise DecidendiError(fault)
    return document
