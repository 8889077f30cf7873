"""`decidendi extract`."""

from typing import Annotated

import typer

from decidendi.cli.options import (
    EngineChoice,
    EngineName,
    IdColumn,
    Inputs,
    OutFile,
    RayAddress,
    RowFormat,
    RowsAs,
    TextColumn,
    Where,
    Workers,
)
from decidendi.cli.output import choose_format


def extract(
    inputs: Inputs,
    court: Annotated[str, typer.Option(metavar="NAME", help="The court that gave them: ecthr or india.")],
    format: RowsAs = None,
    out: OutFile = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    workers: Workers = None,
    engine: EngineChoice = EngineName.LOCAL,
    ray_address: RayAddress = None,
) -> None:
    """Show the facts that a model would read, and the stated ruling."""
    from decidendi.cli.answering import answer_inputs
    from decidendi.documents.columns import Columns
    from decidendi.engines.tasks import Extract

    task = Extract(court, choose_format(RowFormat, format, out).value)
    answer_inputs(inputs, Columns(text_column, id_column), task, Where(engine, workers, ray_address), out)
