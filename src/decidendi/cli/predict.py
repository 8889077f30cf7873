"""`decidendi predict`."""

from functools import partial

from decidendi.cli.options import (
    DEFAULT_MODEL,
    AnswerAll,
    Device,
    IdColumn,
    Inputs,
    ModelName,
    OutFile,
    ResultFormat,
    TextColumn,
)


def predict(
    inputs: Inputs,
    model: ModelName = DEFAULT_MODEL,
    format: ResultFormat = None,
    out: OutFile = None,
    answer_all: AnswerAll = False,
    device: Device = "auto",
    text_column: TextColumn = None,
    id_column: IdColumn = None,
) -> None:
    """Predict the outcome of each case."""
    from decidendi.cli.answering import answer_inputs
    from decidendi.documents.columns import Columns
    from decidendi.model import load

    loaded = load(model, device)
    answer_inputs(
        inputs,
        partial(loaded.predict_each, answer_all=answer_all),
        loaded.manifest,
        format,
        out,
        Columns(text_column, id_column),
    )
