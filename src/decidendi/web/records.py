"""The answers, as the OpenAPI schema describes them. A test holds the library's records to these."""

from decidendi.web.asked import Body, Case

Label = str | list[str]


class Answer(Body):
    predicted: Label
    """A list where the target is multi-label."""
    probabilities: dict[str, float]
    """Of every label."""


class Withheld(Body):
    withheld: str
    """Why no figure is given."""


class Prediction(Body):
    id: str
    stated: dict[str, Label] = {}
    """What the document's own ruling states, if it has one. The model did not read it."""
    targets: dict[str, Answer | Withheld]
    """By the target's name."""


class Passage(Body):
    start: int
    """In code points of the text, as Python counts them. JavaScript's strings count otherwise."""
    end: int
    paragraph: int | None
    """The case's own paragraph number or, where it has none, the paragraph's place."""
    page: int | None = None
    """For a PDF, counted from 1."""
    weight: float
    """How far the log-odds of the explained label fall when the passage is masked. Below 0 is against."""
    text: str


class Explanation(Prediction):
    explained: dict[str, str] = {}
    """The target and the label that the passages speak to."""
    passages: list[Passage]
    """The most important first."""


class Upload(Body):
    documents: list[Case]
    errors: list[str]
    """A line for each document that could not be read."""


class Quotation(Body):
    paragraph: int | None
    text: str


class Decided(Body):
    id: str
    name: str
    year: int | None
    state: str | None
    outcome: str | None
    conclusion: str | None
    violated: list[str]
    at_issue: list[str]
    score: float
    """From 0 to 1. It orders one query's results, and is no probability."""
    passage: Quotation
    """The decided case's sentence that is closest to the query."""
    link: str | None


class Similar(Body):
    id: str
    similar: list[Decided]
    """The nearest first."""
    by_outcome: dict[str, list[Decided]]
    """The nearest of each outcome: those won beside those lost."""


class Offered(Body):
    name: str
    """What a request gives as its model."""
    title: str
    court: str | None
    notice: str
    targets: dict[str, list[str]]
    """The labels of each target."""
    has_index: bool


class Refusal(Body):
    error: str
    """One line that names the cause and quotes no case text."""
