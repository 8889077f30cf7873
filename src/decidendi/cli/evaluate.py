"""`decidendi evaluate`."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from decidendi.cli.messages import check_plots
from decidendi.cli.options import (
    DEFAULT_MODEL,
    CorpusPath,
    Device,
    IdColumn,
    Labels,
    OutFile,
    ReportAs,
    ReportFormat,
    TextColumn,
    column_options,
)
from decidendi.cli.output import check_second_file, choose_format, open_output
from decidendi.errors import DecidendiError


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
    format: ReportAs = None,
    out: OutFile = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write one HTML file with tables and plots.")
    ] = None,
    card: Annotated[
        bool, typer.Option("--card", help="Write the test split's figures into the model's own card instead.")
    ] = False,
    explanations: Annotated[
        Path | None,
        typer.Option(metavar="GOLD", help="Score passages instead, against experts' or cited paragraphs."),
    ] = None,
    budget: Annotated[
        float | None, typer.Option(metavar="SHARE", help="With --explanations: as for explain, 0.2.")
    ] = None,
    methods: Annotated[
        list[str] | None,
        typer.Option("--method", metavar="NAME", help="With --explanations: one for all, or one a model."),
    ] = None,
    device: Device = "auto",
    text_column: TextColumn = None,
    id_column: IdColumn = None,
) -> None:
    """Score a model on cases that it was not trained on."""
    from decidendi.cli.progress import ProgressBar
    from decidendi.corpora.loading import load_corpus
    from decidendi.evaluation.comparison import compare, to_record
    from decidendi.evaluation.report import group_values
    from decidendi.evaluation.scoring import evaluate
    from decidendi.model import load
    from decidendi.render.console import open_console
    from decidendi.render.records import write_record
    from decidendi.render.report import print_comparisons, print_report

    if card or report:
        check_plots()
    if card:
        if split != "test" or format or out or report or explanations or budget is not None or methods:
            raise DecidendiError("--card takes only --model, --by, --device and the options for columns")
        from decidendi.cli.evaluate_card import write_card

        write_card(models or (), corpus, column_options(labels, text_column, id_column), by or (), device)
        return
    format = choose_format(ReportFormat, format, out)
    check_second_file(report, (".html", ".htm"), out)
    models = models or [DEFAULT_MODEL]
    loaded = dict(zip(_numbered(models), [load(name, device) for name in models], strict=True))
    if explanations:
        if by or report or column_options(labels, text_column, id_column):
            raise DecidendiError(
                "--by, --report and the options for columns are for predictions, not --explanations"
            )
        from decidendi.cli.evaluate_explanations import report_explanations

        with open_output(out, [corpus, explanations]) as file:
            as_json = format is ReportFormat.JSON
            report_explanations(loaded, corpus, explanations, split, budget, methods, file, as_json=as_json)
        return
    if budget is not None or methods:
        raise DecidendiError("--budget and --method are options of --explanations")
    with open_output(out, [corpus]) as file:
        # Opened before the long part, and whole before the table meets a closed pipe.
        with open_output(report, [corpus]) if report else nullcontext() as page:
            reports = {}
            for name, model in loaded.items():
                options = model.manifest.corpus.model_copy(
                    update=column_options(labels, text_column, id_column)
                )
                cases = load_corpus(corpus, options)
                # A misspelt column is refused before the long part.
                for column in by or ():
                    group_values(cases.cases, column)
                with ProgressBar("Scoring") as bar:
                    reports[name] = evaluate(model.predictor, cases, split, bar.track)
            comparisons = compare(reports)
            if page:
                from decidendi.render.report_html import report_html

                page.write(report_html(reports, comparisons, by or ()))
        if format is ReportFormat.JSON:
            write_record(to_record(reports, comparisons, by or ()), file)
        else:
            console = open_console(file)
            for name, one in reports.items():
                print_report(one, console, by or (), name)
            if len(reports) > 1:
                print_comparisons(comparisons, console)


def _numbered(names: Sequence[str]) -> list[str]:
    """Models go by the names that they were given as, since two folders may hold models of one name."""
    return [f"{name} ({place})" if names.count(name) > 1 else name for place, name in enumerate(names, 1)]
