"""The section of a model card that tells how the model did on a test split."""

import re
from collections.abc import Iterator, Sequence

from decidendi.evaluation.groups import POOLED, SMALLEST, grouped
from decidendi.evaluation.report import Report
from decidendi.evaluation.swaps import NAMES, STATES, Swaps
from decidendi.render import report_view as view
from decidendi.render.grids import Grid
from decidendi.render.markdown import escaped, table
from decidendi.render.wording import counted
from decidendi.runtime.stored import CARD_PLOT

HEADING = "## Held-out figures"
_EARLIER = re.compile(rf"^{HEADING}$.*?(?=^##? |\Z)", re.M | re.S)
_VALIDATION = re.compile(r"^(?=## Validation figures$)", re.M)
_METHODS = {
    NAMES: "A name that follows a title such as Mr or Smt gives way, throughout its case, to one from "
    "another case. Initials and other names stay.",
    STATES: "Each state's name and adjective in the text give way to those of another, drawn evenly. Towns, "
    "courts and laws stay, and they too tell the state, so the model may make more of it than this shows.",
}


def with_section(card: str, section: str) -> str:
    """The section takes the place of an earlier one, or else stands before the validation figures."""
    found = _EARLIER.search(card) or _VALIDATION.search(card)
    before, after = (card[: found.start()], card[found.end() :]) if found else (card, "")
    return "\n\n".join(filter(None, (before.rstrip(), section, after.rstrip()))) + "\n"


def held_out_section(report: Report, swaps: Swaps, by: Sequence[str] = ()) -> str:
    report, columns = grouped(report, by)
    parts = [
        HEADING,
        escaped(f"{view.title(report.manifest.name, report)}. {' '.join(view.left_out(report))}"),
        "`decidendi evaluate --card` wrote this section. It scores the model's own labels. Where a corpus "
        "also has coarser or unrepaired ones, plain `evaluate` scores those, and its figures differ.",
        f"{view.KEY} Groups of fewer than {SMALLEST} cases are pooled as “{POOLED}”.",
        f"![Calibration: each probability against how often its label held]({CARD_PLOT})",
    ]
    for name, scored in report.targets.items():
        parts += [f"### {escaped(view.target_title(scored.target))}", *map(escaped, view.notes(scored))]
        groups = [view.by_group(report, name, column) for column in columns]
        for grid in (view.headline(scored), view.by_label(scored, report.manifest), *groups):
            parts += _grid(grid)
    return "\n\n".join(filter(None, [*parts, *_swaps(swaps)]))


def _swaps(swaps: Swaps) -> Iterator[str]:
    yield "### When names are swapped"
    yield (
        f"A seeded sample of {counted(swaps.sample, 'case')} was read again after each swap. The table "
        "counts those with anything to swap. A case's change is the largest in any label's probability."
    )
    rows = []
    for kind, changes in swaps.changes.items():
        yield _METHODS[kind] if changes else f"The sample held no {kind} that could be swapped."
        for name, one in changes.items():
            figures = view.figure(one.mean, one.interval), view.figure(one.largest)
            rows.append((kind, name, f"{one.cases:,}", *figures, f"{one.flipped / one.cases:.1%}"))
    if rows:
        yield table(("swapped", "target", "cases", "mean change", "largest", "answer changed"), rows)


def _grid(grid: Grid) -> tuple[str, str]:
    return table(grid.columns, grid.rows), escaped(grid.caption)
