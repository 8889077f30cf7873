"""`decidendi similar`."""

from pathlib import Path
from typing import Annotated

import typer

from decidendi.cli.options import (
    EngineName,
    IdColumn,
    Inputs,
    OutFile,
    RowFormat,
    RowsAs,
    TextColumn,
    Where,
    Workers,
)


def similar(
    inputs: Inputs,
    index: Annotated[Path, typer.Option(metavar="DIR", help="A folder that the index command wrote.")],
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many cases in each list.")] = 5,
    article: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Only cases in which it was at issue: 6, P1-1.")
    ] = None,
    state: Annotated[
        str | None, typer.Option(metavar="NAME|CODE", help="Only cases against it: Poland, POL.")
    ] = None,
    year: Annotated[
        str | None, typer.Option(metavar="YEARS", help="Only cases of these years: 2010, 2005-2010, 2005-.")
    ] = None,
    format: RowsAs = None,
    out: OutFile = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    workers: Workers = None,
) -> None:
    """List the nearest decided cases, those won beside those lost."""
    from decidendi.cli.answering import answer_inputs
    from decidendi.cli.output import choose_format
    from decidendi.documents.columns import Columns
    from decidendi.engines.tasks import Search

    format = choose_format(RowFormat, format, out)
    # A table is drawn from the index itself, which a worker cannot hand back.
    where = Where(EngineName.LOCAL, 1 if format is RowFormat.TABLE else workers, None)
    task = Search(index, format.value, top, (article, state, year))
    answer_inputs(inputs, Columns(text_column, id_column), task, where, out)
