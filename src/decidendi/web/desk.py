"""The models and indexes that a server was started with. A request can name these and nothing else."""

from collections.abc import Iterable, Sequence

from decidendi.courts.registry import get_court
from decidendi.errors import DecidendiError
from decidendi.explain.similar import Index
from decidendi.model import Model
from decidendi.runtime.folder import BUNDLED, bundled_names
from decidendi.web.asked import Case
from decidendi.web.turns import queue_for


class Desk:
    def __init__(self, models: Iterable[Model], indexes: Sequence[Index] = ()) -> None:
        self.models: dict[str, Model] = {}
        for model in models:
            name = folder = model.predictor.folder.resolve().name
            copies = 1
            # A bundled name always means the bundled model.
            while name in self.models or (name in bundled_names() and not _is_bundled(model)):
                copies += 1
                name = f"{folder}-{copies}"
            self.models[name] = model
        self._indexes = indexes

    def model(self, name: str | None) -> Model:
        """The first model, unless another is named."""
        if name is None:
            return next(iter(self.models.values()))
        if name not in self.models:
            raise DecidendiError(f"this server has no such model: give {', '.join(self.models)}")
        return self.models[name]

    def title(self, name: str) -> str:
        model = self.models[name]
        if model.manifest.court and _is_bundled(model):
            return get_court(model.manifest.court).title
        return f"Your model: {name}"

    def index(self, model: Model) -> Index | None:
        """An index of the model's own court, for choice, and never one of another court."""
        court = model.manifest.court
        fitting = [index for index in self._indexes if not court or index.manifest.court in (court, None)]
        return min(fitting, key=lambda index: index.manifest.court != court, default=None)

    def warm_up(self) -> None:
        """Load the sentence splitter and each model's weights while the reader is still choosing a case."""
        case = Case(text="The applicant complained. The court heard her.")
        for model in self.models.values():
            queue_for(case).submit(model.explain, case.text, answer_all=True)


def _is_bundled(model: Model) -> bool:
    return model.predictor.folder.resolve().parent == BUNDLED.resolve()
