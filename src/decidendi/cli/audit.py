"""`decidendi audit`."""

from typing import Annotated

import typer

from decidendi.cli.options import CorpusPath, IdColumn, Labels, OutFile, ReportAs, ReportFormat, TextColumn
from decidendi.cli.output import choose_format, open_output


def audit(
    corpus: CorpusPath,
    labels: Labels = None,
    court: Annotated[
        str | None, typer.Option(metavar="NAME", help="Audit the text as a model of this court reads it.")
    ] = None,
    format: ReportAs = None,
    out: OutFile = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
) -> None:
    """Check a corpus for shortcuts, leaks, copies and wrong labels."""
    from decidendi.cli.progress import ProgressBar
    from decidendi.documents.columns import Columns
    from decidendi.evaluation.audit.checks import audit
    from decidendi.render.audit import print_audit
    from decidendi.render.console import open_console
    from decidendi.render.records import write_record

    format = choose_format(ReportFormat, format, out)
    with open_output(out, [corpus]) as file:
        with ProgressBar("Reading") as bar:
            result = audit(
                corpus,
                labels=labels or (),
                court=court,
                columns=Columns(text_column, id_column),
                track=bar.track,
            )
        if format is ReportFormat.JSON:
            write_record(result.to_record(), file)
        else:
            print_audit(result, open_console(file))
