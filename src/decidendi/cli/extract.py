"""`decidendi extract`."""

from enum import StrEnum
from typing import Annotated

import typer

from decidendi.cli.options import IdColumn, Inputs, OutFile, TextColumn
from decidendi.cli.output import choose_format
from decidendi.errors import DecidendiError


class ExtractFormat(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


def extract(
    inputs: Inputs,
    court: Annotated[str, typer.Option(metavar="NAME", help="The court that gave them: ecthr or india.")],
    format: Annotated[
        ExtractFormat | None, typer.Option(help="By default a table, or what the suffix of --out says.")
    ] = None,
    out: OutFile = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
) -> None:
    """Show what a model would read of each judgment, and the outcome that it states."""
    from decidendi.cli.answering import write_results
    from decidendi.courts.extraction import extract
    from decidendi.courts.registry import get_court
    from decidendi.documents import Columns, read_inputs
    from decidendi.render.extraction import WRITERS

    write, known = WRITERS[choose_format(ExtractFormat, format, out)], get_court(court)
    documents = read_inputs(inputs, Columns(text_column, id_column))
    results = (one if isinstance(one, DecidendiError) else extract(one, court) for one in documents)
    write_results(inputs, results, lambda extractions, file: write(extractions, known, file), out)
