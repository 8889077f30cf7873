"""`decidendi predict`."""

from decidendi.cli.options import (
    DEFAULT_MODEL,
    AnswerAll,
    Device,
    EngineChoice,
    EngineName,
    Format,
    IdColumn,
    Inputs,
    ModelName,
    OutFile,
    RayAddress,
    ResultFormat,
    TextColumn,
    Where,
    Workers,
)
from decidendi.cli.output import choose_format


def predict(
    inputs: Inputs,
    model: ModelName = DEFAULT_MODEL,
    format: ResultFormat = None,
    out: OutFile = None,
    answer_all: AnswerAll = False,
    device: Device = "auto",
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    workers: Workers = None,
    engine: EngineChoice = EngineName.LOCAL,
    ray_address: RayAddress = None,
) -> None:
    """Predict the outcome of each case."""
    from decidendi.cli.answering import answer_inputs
    from decidendi.documents.columns import Columns
    from decidendi.engines.tasks import Predict, anywhere

    where = Where(engine, workers, ray_address)
    task = Predict(
        anywhere(model), where.device(device), choose_format(Format, format, out).value, answer_all
    )
    answer_inputs(inputs, Columns(text_column, id_column), task, where, out)
