"""`decidendi evaluate`."""

from enum import StrEnum
from typing import Annotated

import typer

from decidendi.cli.options import DEFAULT_MODEL, CorpusPath, Labels, OutFile
from decidendi.cli.output import choose_format, open_output


class ReportFormat(StrEnum):
    TABLE = "table"
    JSON = "json"


def evaluate(
    corpus: CorpusPath,
    models: Annotated[
        list[str] | None,
        typer.Option("--model", metavar="NAME|DIR", help=f"Repeat for several. By default {DEFAULT_MODEL}."),
    ] = None,
    split: Annotated[str, typer.Option(metavar="NAME", help="train, dev, test or all.")] = "test",
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Also give figures for each value of a column, or of year."),
    ] = None,
    labels: Labels = None,
    format: Annotated[
        ReportFormat | None, typer.Option(help="By default a table, or what the suffix of --out says.")
    ] = None,
    out: OutFile = None,
) -> None:
    """Score a model on cases that it was not trained on."""
    from decidendi.cli.progress import ProgressBar
    from decidendi.corpora.loading import load_corpus
    from decidendi.evaluation.report import group_values
    from decidendi.evaluation.scoring import evaluate
    from decidendi.model import load
    from decidendi.render.console import open_console
    from decidendi.render.records import write_record
    from decidendi.render.report import print_report

    format = choose_format(ReportFormat, format, out)
    loaded = [load(name) for name in models or [DEFAULT_MODEL]]
    with open_output(out, [corpus]) as file:
        for model in loaded:
            options = model.manifest.corpus.model_copy(update={"labels": tuple(labels)} if labels else {})
            cases = load_corpus(corpus, options)
            # A misspelt column is refused before the long part.
            for column in by or ():
                group_values(cases.cases, column)
            with ProgressBar("Scoring") as bar:
                report = evaluate(model.predictor, cases, split, bar.track)
            if format is ReportFormat.JSON:
                write_record(report.to_record(by or ()), file)
            else:
                print_report(report, open_console(file), by or ())
