"""`decidendi corpus describe`."""

from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from decidendi.cli.messages import check_plots
from decidendi.cli.options import (
    CorpusPath,
    IdColumn,
    Labels,
    OutFile,
    ReportAs,
    ReportFormat,
    TextColumn,
    column_options,
)
from decidendi.cli.output import check_second_file, choose_format, open_output

_PLOTS = (".svg", ".png", ".pdf")


class Task(StrEnum):
    JUDGMENTS = "judgments"
    PUBLISHED = "published"


def describe(
    corpus: CorpusPath,
    labels: Labels = None,
    task: Annotated[
        Task, typer.Option(help="For the 2019 ECHR corpus: published counts admissibility decisions too.")
    ] = Task.JUDGMENTS,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw it, as .svg, .png or .pdf.")
    ] = None,
    format: ReportAs = None,
    out: OutFile = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
) -> None:
    """Show each split's size, lengths, labels and years."""
    from decidendi.cli.progress import ProgressBar
    from decidendi.corpora.description import describe_corpus
    from decidendi.corpora.loading import load_corpus
    from decidendi.corpora.options import CorpusOptions
    from decidendi.render.console import open_console
    from decidendi.render.description import print_description
    from decidendi.render.records import write_record

    format = choose_format(ReportFormat, format, out)
    check_second_file(plot, _PLOTS, out)
    if plot:
        check_plots()
    with open_output(out, [corpus]) as file:
        # Opened before the long part, and whole before the table meets a closed pipe.
        with open_output(plot, [corpus]) if plot else nullcontext() as image:
            cases = load_corpus(
                corpus, CorpusOptions(**column_options(labels, text_column, id_column), task=task.value)
            )
            with ProgressBar("Reading") as bar:
                description = describe_corpus(cases, bar.track)
            if plot and image:
                from decidendi.render.description_plot import plot_description

                image.buffer.write(plot_description(description, plot.suffix.lower()[1:]))
        if format is ReportFormat.JSON:
            write_record(description.to_record(), file)
        else:
            print_description(description, open_console(file))
