"""`decidendi explain`."""

from typing import Annotated

import typer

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


def explain(
    inputs: Inputs,
    model: ModelName = DEFAULT_MODEL,
    budget: Annotated[
        float, typer.Option(metavar="SHARE", help="The most of a case's words that the passages may hold.")
    ] = 0.2,
    target: Annotated[
        str | None,
        typer.Option(
            metavar="TARGET[:LABEL]",
            help="What to explain, such as violated:6. By default the first target that is not withheld.",
        ),
    ] = None,
    method: Annotated[
        str, typer.Option(metavar="occlusion|two-level", help="How passages are weighed.")
    ] = "occlusion",
    keep_chunks: Annotated[
        float | None, typer.Option(metavar="SHARE", help="For two-level: the chunks kept. By default 0.3.")
    ] = None,
    mask_sentences: Annotated[
        int | None, typer.Option(metavar="N", help="For two-level: sentences masked together. By default 1.")
    ] = None,
    keep_sentences: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="For two-level: those kept in a chunk. By default 0.4."),
    ] = None,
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
    """Predict, and cite the passages for and against."""
    from decidendi.cli.answering import answer_inputs
    from decidendi.documents.columns import Columns
    from decidendi.engines.tasks import Explaining, Predict, anywhere
    from decidendi.explain.two_level import with_options

    way = with_options(
        method, keep_chunks=keep_chunks, mask_sentences=mask_sentences, keep_sentences=keep_sentences
    )
    where, chosen = Where(engine, workers, ray_address), choose_format(Format, format, out).value
    task = Predict(anywhere(model), where.device(device), chosen, answer_all, Explaining(budget, target, way))
    answer_inputs(inputs, Columns(text_column, id_column), task, where, out)
