"""What is asked of each document. A task is a small value, which any process can open for itself."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TextIO

from decidendi.documents.document import Document
from decidendi.documents.unparsed import Item, parsed
from decidendi.errors import DecidendiError

if TYPE_CHECKING:
    from decidendi.explain.two_level import TwoLevel

Batch = Sequence[Item]
Answers = list[Any]
"""For each item of a batch: its error, or else its record in a record format, and its result in any other."""
Engine = Callable[[Iterable[Batch]], Iterable[Answers]]
"""Keeps the order, and reads only a bounded way ahead."""

RECORD_FORMATS = ("jsonl", "csv", "legaleval")
"""Those in which each document's text stands alone, after a header if there is one."""


@dataclass(frozen=True)
class Answerer:
    """An opened task. Every engine calls it."""

    answer: Callable[[Iterable[Document | DecidendiError]], Iterable[Any]]
    write_results: Callable[[Iterable[Any], TextIO], None]
    format: str
    model: str = ""
    """Differs wherever the same task might now be answered differently."""
    threaded: bool = False
    """Whether it keeps every core, or a GPU, busy on its own."""

    def __call__(self, batch: Batch) -> Answers:
        results = self.answer(map(parsed, batch))
        if self.format not in RECORD_FORMATS:
            return list(results)
        return [one if isinstance(one, DecidendiError) else self._record(one) for one in results]

    def write(self, answers: Iterable[Any], file: TextIO) -> None:
        if self.format not in RECORD_FORMATS:
            self.write_results(answers, file)
            return
        header = ""
        for place, record in enumerate(answers):
            file.write(record.removeprefix(header))
            if place == 0 and self.format != "jsonl":
                header = _header(record)

    def _record(self, result: object) -> str:
        text = io.StringIO()
        self.write_results([result], text)
        return text.getvalue()


class Task(Protocol):
    def __hash__(self) -> int: ...

    def open(self) -> Answerer:
        """Raises for a bad option, before any document is read."""


@dataclass(frozen=True)
class Explaining:
    budget: float
    target: str | None
    method: "str | TwoLevel"


@dataclass(frozen=True)
class Predict:
    model: str
    device: str
    format: str
    answer_all: bool
    explaining: Explaining | None = None

    def open(self) -> Answerer:
        from decidendi.model import load
        from decidendi.render.formats import WRITERS
        from decidendi.runtime.devices import choose_device

        model, write = load(self.model, self.device), WRITERS[self.format]
        manifest, explaining = model.manifest, self.explaining
        # A submission has no way to withhold a case.
        answer_all = self.answer_all or self.format == "legaleval"

        def answer(documents: Iterable[Document | DecidendiError]) -> Iterable[Any]:
            if explaining:
                return model.explain_each(documents, **vars(explaining), answer_all=answer_all, workers=1)
            return model.predict_each(documents, answer_all=answer_all, workers=1)

        answer([])
        transformer = model.predictor.threaded
        return Answerer(
            answer,
            lambda results, file: write(results, manifest, file),
            self.format,
            # The manifest holds a checksum of each of the model's files.
            manifest.model_dump_json() + (choose_device(self.device) if transformer else ""),
            threaded=transformer,
        )


@dataclass(frozen=True)
class Extract:
    court: str
    format: str

    def open(self) -> Answerer:
        from decidendi.courts.extraction import extract
        from decidendi.courts.registry import get_court
        from decidendi.render.extraction import WRITERS

        court, write = get_court(self.court), WRITERS[self.format]
        return Answerer(
            _each(lambda document: extract(document, self.court)),
            lambda results, file: write(results, court, file),
            self.format,
        )


@dataclass(frozen=True)
class Search:
    index: Path
    format: str
    top: int
    filters: tuple[str | None, str | None, str | None]
    """The article, the state and the years."""

    def open(self) -> Answerer:
        from decidendi.explain.similar import Index
        from decidendi.render.similar import WRITERS

        index, write = Index.open(self.index), WRITERS[self.format]
        index.check_filters(*self.filters)
        return Answerer(
            _each(lambda document: index.rank(document, *self.filters)),
            lambda results, file: write(results, self.top, file),
            self.format,
            index.manifest.model_dump_json(),
            index.threaded,
        )


def anywhere(model: str) -> str:
    """The model's name or folder, as a worker with another working folder would find it."""
    from decidendi.runtime.folder import bundled_names

    return model if model in bundled_names() or not Path(model).is_dir() else str(Path(model).resolve())


def _each(
    answer: Callable[[Document], Any],
) -> Callable[[Iterable[Document | DecidendiError]], Iterable[Any]]:
    return lambda documents: (one if isinstance(one, DecidendiError) else answer(one) for one in documents)


def _header(table: str) -> str:
    """The first row of a CSV text. A line end within a cell has an odd number of quotes before it."""
    end = table.index("\n")
    while table.count('"', 0, end) % 2:
        end = table.index("\n", end + 1)
    return table[: end + 1]
