"""`decidendi evaluate --card`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from decidendi.cli.messages import say
from decidendi.cli.progress import ProgressBar
from decidendi.corpora.loading import load_corpus
from decidendi.errors import DecidendiError
from decidendi.evaluation.report import group_values
from decidendi.model import load
from decidendi.render.wording import counted
from decidendi.runtime.folder import CARD, bundled_names
from decidendi.training.card_update import update_card


def write_card(
    models: Sequence[str], corpus: Path, columns: Mapping[str, Any], by: Sequence[str], device: str
) -> None:
    # Or a user's own cases would rewrite what the installed model says of itself.
    if len(models) != 1 or models[0] in bundled_names():
        raise DecidendiError("--card rewrites a model's folder: name one folder with --model")
    predictor = load(models[0], device).predictor
    cases = load_corpus(corpus, predictor.manifest.corpus.model_copy(update=columns))
    for column in by:
        group_values(cases.cases, column)
    with ProgressBar("Scoring") as bar:
        report = update_card(predictor, cases, by, bar.track)
    say(f"Wrote the figures of {counted(len(report.cases), 'case')} into {predictor.folder / CARD}.")
