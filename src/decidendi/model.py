"""The Model that users hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar, overload

from decidendi.courts.preparation import Prepared
from decidendi.documents.batches import in_batches
from decidendi.documents.document import Document
from decidendi.documents.row import text_fault
from decidendi.errors import DecidendiError, raising
from decidendi.explain.explanation import Explanation
from decidendi.explain.occlusion import Explainer
from decidendi.explain.two_level import TwoLevel
from decidendi.render.case_html import notebook_cell
from decidendi.runtime.folder import copy_model, find_model
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.prediction import Prediction
from decidendi.runtime.predictor import Predictor
from decidendi.runtime.workers import on_cores

Text = str | Document
Batch = Sequence[Document | DecidendiError]
Result = TypeVar("Result", bound=Prediction)


def load(name: str | Path, device: str = "auto") -> "Model":
    """Open a bundled model by name, or a model folder. With `auto`, a transformer runs on a GPU if it can."""
    return Model(Predictor(find_model(name), device))


class Model:
    """Predicts and explains. One text gives one result, and an iterable of texts a list of them."""

    def __init__(self, predictor: Predictor) -> None:
        self.predictor = predictor

    def __repr__(self) -> str:
        targets = ", ".join(target.name for target in self.manifest.targets)
        return f"<Model {self.manifest.name} ({self.manifest.recipe}): {targets}>"

    @property
    def manifest(self) -> Manifest:
        return self.predictor.manifest

    def save(self, folder: str | Path) -> None:
        """Write the model as a folder, whole or not at all. Only an earlier model is ever replaced."""
        copy_model(self.predictor.folder, Path(folder))

    @overload
    def predict(  # type: ignore[overload-overlap]
        self, texts: Text, *, answer_all: bool = ..., workers: int | None = ...
    ) -> Prediction: ...
    @overload
    def predict(
        self, texts: Iterable[Text], *, answer_all: bool = ..., workers: int | None = ...
    ) -> list[Prediction]: ...
    def predict(
        self, texts: Text | Iterable[Text], *, answer_all: bool = False, workers: int | None = None
    ) -> Prediction | list[Prediction]:
        """Answer each target. With `answer_all`, none is withheld.

        A large input goes to `workers` processes, by default one for each core. With 1, none is started.
        """
        each = partial(self.predict_each, answer_all=answer_all, workers=workers)
        return _collect(texts, each, self.manifest)

    @overload
    def explain(  # type: ignore[overload-overlap]
        self,
        texts: Text,
        budget: float = ...,
        *,
        target: str | None = ...,
        method: str | TwoLevel = ...,
        answer_all: bool = ...,
        workers: int | None = ...,
    ) -> Explanation: ...
    @overload
    def explain(
        self,
        texts: Iterable[Text],
        budget: float = ...,
        *,
        target: str | None = ...,
        method: str | TwoLevel = ...,
        answer_all: bool = ...,
        workers: int | None = ...,
    ) -> list[Explanation]: ...
    def explain(
        self,
        texts: Text | Iterable[Text],
        budget: float = 0.2,
        *,
        target: str | None = None,
        method: str | TwoLevel = "occlusion",
        answer_all: bool = False,
        workers: int | None = None,
    ) -> Explanation | list[Explanation]:
        """Predict, and cite passages of at most `budget` of the words for a target such as "violated:6"."""
        each = partial(
            self.explain_each,
            budget=budget,
            target=target,
            method=method,
            answer_all=answer_all,
            workers=workers,
        )
        return _collect(texts, each, self.manifest)

    def predict_each(
        self,
        documents: Iterable[Document | DecidendiError],
        *,
        answer_all: bool = False,
        workers: int | None = None,
    ) -> Iterator[Prediction | DecidendiError]:
        """`predict` as a stream, in order. An error among the documents passes through in its place."""
        return self._stream(partial(_predicting, self.predictor, answer_all), documents, workers)

    def explain_each(
        self,
        documents: Iterable[Document | DecidendiError],
        budget: float = 0.2,
        *,
        target: str | None = None,
        method: str | TwoLevel = "occlusion",
        answer_all: bool = False,
        workers: int | None = None,
    ) -> Iterator[Explanation | DecidendiError]:
        """`explain` as a stream, like `predict_each`."""
        start = partial(_explaining, self.predictor, answer_all, budget, target, method)
        return self._stream(start, documents, workers)

    def _stream(
        self,
        start: Callable[[], Callable[[Batch], list[Result | DecidendiError]]],
        documents: Iterable[Document | DecidendiError],
        workers: int | None,
    ) -> Iterator[Result | DecidendiError]:
        batches = on_cores(start, start(), in_batches(documents), workers, self.predictor.threaded)
        return (result for batch in batches for result in batch)


def _predicting(
    predictor: Predictor, answer_all: bool
) -> Callable[[Batch], list[Prediction | DecidendiError]]:
    return partial(_answer, predictor, partial(predictor.predict, answer_all=answer_all))


def _explaining(
    predictor: Predictor, answer_all: bool, budget: float, target: str | None, method: str | TwoLevel
) -> Callable[[Batch], list[Explanation | DecidendiError]]:
    explainer = Explainer(predictor, budget, target, method)
    return partial(_answer, predictor, partial(explainer.explain, answer_all=answer_all))


def _answer(
    predictor: Predictor, answer: Callable[[Sequence[Prepared]], list[Result]], batch: Batch
) -> list[Result | DecidendiError]:
    results = iter(answer([predictor.prepare(one) for one in batch if isinstance(one, Document)]))
    return [next(results) if isinstance(one, Document) else one for one in batch]


def _collect(
    texts: Text | Iterable[Text],
    each: Callable[[Iterable[Document]], Iterator[Result | DecidendiError]],
    manifest: Manifest,
) -> Result | list[Result]:
    single = isinstance(texts, str | Document | bytes) or not isinstance(texts, Iterable)
    answered = raising(each(map(_document, [texts] if single else texts)))  # type: ignore[arg-type]
    results = [replace(result, draw=partial(notebook_cell, manifest=manifest)) for result in answered]
    return results[0] if single else results


def _document(text: object) -> Document:
    if isinstance(text, DecidendiError):
        raise text
    document = Document(text) if isinstance(text, str) else text
    if not isinstance(document, Document):
        raise TypeError(
            f"expected a str or a Document, not {type(text).__name__}; read a file with decidendi.read"
        )
    if fault := text_fault(document.text):
        raise DecidendiError(f"{document.id}: {fault}" if document.id else fault)
    return document
