"""An evaluation as terminal text."""

from collections.abc import Mapping, Sequence

from rich.console import Console

from decidendi.evaluation.comparison import Comparison
from decidendi.evaluation.report import Report
from decidendi.render import report_view as view
from decidendi.render.console import plain
from decidendi.render.grids import print_grids


def print_report(report: Report, console: Console, by: Sequence[str] = (), name: str = "") -> None:
    console.print(plain(view.title(name or report.manifest.name, report), "bold"))
    for line in view.left_out(report):
        console.print(plain(line))
    console.print(view.KEY, style="dim")
    for target, scored in report.targets.items():
        console.print()
        console.print(plain(view.target_title(scored.target), "bold"))
        for line in view.notes(scored):
            console.print(plain(line))
        print_grids([view.headline(scored), *view.details(report, target, by)], console)
    console.print()


def print_comparisons(comparisons: Mapping[str, Comparison], console: Console) -> None:
    if not comparisons:
        console.print(view.NOTHING_SHARED)
    for comparison in comparisons.values():
        target = next(iter(comparison.scored.values())).target
        console.print(plain(f"Side by side: {view.target_title(target)}", "bold"))
        print_grids(view.side_by_side(comparison), console)
        console.print()
