"""Read a whole court case, predict its outcome and cite the passages behind the prediction."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from decidendi.corpora.loading import load_corpus as load_corpus
    from decidendi.courts.extraction import Extraction as Extraction
    from decidendi.courts.extraction import extract as extract
    from decidendi.documents.columns import Columns as Columns
    from decidendi.documents.document import Document as Document
    from decidendi.documents.reading import read as read
    from decidendi.documents.reading import read_inputs as read_inputs
    from decidendi.errors import DecidendiError as DecidendiError
    from decidendi.evaluation.audit.checks import audit as audit
    from decidendi.evaluation.comparison import compare as compare
    from decidendi.evaluation.scoring import evaluate as evaluate
    from decidendi.explain.explanation import Explanation as Explanation
    from decidendi.explain.explanation import Passage as Passage
    from decidendi.explain.two_level import TwoLevel as TwoLevel
    from decidendi.model import Model as Model
    from decidendi.model import load as load
    from decidendi.runtime.prediction import Answer as Answer
    from decidendi.runtime.prediction import Prediction as Prediction
    from decidendi.runtime.prediction import Withheld as Withheld
    from decidendi.training.sweep import sweep as sweep
    from decidendi.training.train import train as train

# Each name is imported at its first use: the command starts quickly, and only `train` needs torch.
_HOMES = {
    "Answer": "runtime.prediction",
    "Columns": "documents.columns",
    "DecidendiError": "errors",
    "Document": "documents.document",
    "Explanation": "explain.explanation",
    "Extraction": "courts.extraction",
    "Model": "model",
    "Passage": "explain.explanation",
    "Prediction": "runtime.prediction",
    "TwoLevel": "explain.two_level",
    "Withheld": "runtime.prediction",
    "compare": "evaluation.comparison",
    "evaluate": "evaluation.scoring",
    "audit": "evaluation.audit.checks",
    "extract": "courts.extraction",
    "load": "model",
    "load_corpus": "corpora.loading",
    "read": "documents.reading",
    "read_inputs": "documents.reading",
    "sweep": "training.sweep",
    "train": "training.train",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'decidendi' has no attribute {name!r}")
        return getattr(import_module(f"decidendi.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return list(_HOMES)
