"""An evaluation of explanations as terminal text."""

from collections.abc import Iterator, Mapping

from rich.console import Console

from decidendi.evaluation.agreement import COURT, Figures
from decidendi.evaluation.explanation_report import ExplanationReport
from decidendi.evaluation.overlap import METRICS
from decidendi.render.console import plain
from decidendi.render.grids import Grid, figure
from decidendi.render.wording import counted

_NAMES = METRICS | {"r_precision": "R-precision", "words": "share of words"}


def print_explanation_report(report: ExplanationReport, console: Console) -> None:
    where = f"{report.corpus}, split {report.split}: {counted(report.cases, 'case')}"
    console.print(plain(f"Explanations on {where}, budget {report.budget:g}", "bold"))
    for reason, count in report.left_out.items():
        console.print(plain(f"Left out because {reason}: {count:,}."))
    for title, grid in (*_agreement(report), *_faithfulness(report)):
        console.print()
        console.print(plain(title, "bold"))
        console.print(grid)
    console.print()


def _agreement(report: ExplanationReport) -> Iterator[tuple[str, Grid]]:
    experts = sorted(next(iter(report.by_expert.values())))
    if experts == [COURT]:
        caption = "Every paragraph is ranked, whatever the budget: by a model, at its first passage."
        yield "Agreement with the paragraphs that the court cites", _grid(report.agreement, caption)
        return
    caption = "These scores rise with length alone, so the baselines have the first model's length."
    yield f"Agreement, mean of {counted(len(experts), 'expert')}", _grid(report.agreement, caption)
    for expert in experts:
        yield f"Agreement with {expert}", _grid({name: by[expert] for name, by in report.by_expert.items()})


def _faithfulness(report: ExplanationReport) -> Iterator[tuple[str, Grid]]:
    caption = (
        "The fall in probability without the text (higher is better), and with it alone (lower is better)."
    )
    for name, rows in report.faithfulness.items():
        yield f"Faithfulness of {name}", _grid(rows, caption)
    falls = [
        [
            name,
            *map(figure, fall.values()),
            f"{fall['supporting'] / fall['random_absolute']:.1f}" if fall["random_absolute"] else "–",
        ]
        for name, fall in report.deletion.items()
    ]
    columns = ["", "supporting passages", "as much random text", "random, up or down", "ratio"]
    caption = "The ratio is to the size of the random change, up or down, since its mean is near 0."
    yield "Fall in log-odds when text is deleted", Grid(columns, falls, caption)


def _grid(rows: Mapping[str, Figures], caption: str = "") -> Grid:
    columns = [_NAMES.get(key, key) for key in next(iter(rows.values()))]
    cells = [[name, *map(figure, row.values())] for name, row in rows.items()]
    return Grid(["", *columns], cells, caption)
