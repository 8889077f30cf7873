"""The section of a model card that tells how the model did on a test split."""

from collections.abc import Iterator, Mapping, Sequence

from decidendi.evaluation.groups import POOLED, SMALLEST
from decidendi.evaluation.report import Report
from decidendi.evaluation.resampling import FEWEST_CASES, mean_interval
from decidendi.evaluation.scored import Scored
from decidendi.evaluation.swaps import NAMES, STATES, Change, Swaps
from decidendi.render import report_view as view
from decidendi.render.grids import figure
from decidendi.render.markdown import escaped, table
from decidendi.render.report_plots import FEWEST_IN_BIN
from decidendi.render.wording import counted, describe
from decidendi.runtime.arrays import Floats
from decidendi.runtime.stored import CARD_PLOT

HEADING = "## Held-out figures"

_BY_LABEL = {"micro_precision": "precision", "micro_recall": "recall", "micro_f1": "F1", "auc": "AUC"}
_METHODS = {
    NAMES: "A name that follows a title such as Mr or Smt gives way, throughout its case, to one from "
    "another case. Initials and other names stay.",
    STATES: "Each state's name and adjective in the text give way to those of another, drawn evenly. Towns, "
    "courts and laws stay, and they too tell the state, so the model may make more of it than this shows.",
}


def held_out_section(report: Report, columns: Sequence[str], swaps: Swaps) -> str:
    """`report` and `columns` are what `grouped` gives."""
    parts = [
        HEADING,
        escaped(f"{view.title(report.manifest.name, report)}. {' '.join(view.left_out(report))}"),
        "`decidendi evaluate --card` wrote this section. It scores the model's own labels. Where a corpus "
        "also has coarser or unrepaired ones, plain `evaluate` scores those, and its figures differ.",
        f"{view.KEY} Groups of fewer than {SMALLEST} cases are pooled as “{POOLED}”, and a row of fewer than "
        f"{FEWEST_CASES} has no figures. Calibration error runs high in a small group, by chance alone. "
        f"The plot shows the largest groups, and the bins of at least {FEWEST_IN_BIN} cases.",
        f"![Calibration: each probability against how often its label held]({CARD_PLOT})",
    ]
    for name, scored in report.targets.items():
        headline = view.headline(scored)
        changes = {kind: found[name] for kind, found in swaps.changes.items() if found}
        parts += [f"### {escaped(view.target_title(scored.target))}", *map(escaped, view.notes(scored))]
        parts += [
            table(headline.columns, headline.rows),
            headline.caption,
            _by_label(report, scored, changes),
        ]
        parts += [_by_group(column, report.by(column)[name], scored, changes) for column in columns]
    return "\n\n".join(filter(None, [*parts, *_swaps(swaps)]))


def _by_label(report: Report, scored: Scored, changes: Mapping[str, Change]) -> str:
    rows = []
    for label in view.commonest_first(scored):
        own, column = scored.of_label(label), scored.labels.index(label)
        having = own.places[own.gold[:, 0]]
        # A slice, since a label that the model lacks has no column.
        moved = [change.among(having)[:, column : column + 1] for change in changes.values()]
        rows.append(_row(describe(label, scored.target, report.manifest), len(having), own, _BY_LABEL, moved))
    return table(_header("label", _BY_LABEL, changes), rows)


def _by_group(column: str, groups: Mapping[str, Scored], whole: Scored, changes: Mapping[str, Change]) -> str:
    figures = {key: view.FIGURES[key] for key in view.BY_GROUP[whole.target.kind]}
    rows = (
        _row(value, len(group), group, figures, [change.among(group.places) for change in changes.values()])
        for value, group in groups.items()
    )
    return table(_header(column, figures, changes), rows)


def _header(first: str, figures: Mapping[str, str], changes: Mapping[str, Change]) -> list[str]:
    return [first, "cases", *figures.values(), "calibration error", *(f"{kind} swapped" for kind in changes)]


def _row(name: str, cases: int, scored: Scored, figures: Mapping[str, str], moved: list[Floats]) -> list[str]:
    found = view.with_intervals(scored) if cases >= FEWEST_CASES else {}
    cells = (found.get(key, figure(None)) for key in (*figures, "calibration_error"))
    return [name, f"{cases:,}", *cells, *map(_mean_change, moved)]


def _mean_change(moved: Floats) -> str:
    if len(moved) < FEWEST_CASES:
        return figure(None)
    largest = moved.max(axis=1, initial=0)
    return figure(float(largest.mean()), mean_interval(largest))


def _swaps(swaps: Swaps) -> Iterator[str]:
    yield f"### When {' and '.join(swaps.changes)} are swapped"
    yield (
        f"Of {counted(swaps.sample, 'case')}, those with anything to swap were read again after each swap. "
        "A case's change is the largest in any label's probability. The “swapped” columns above give its "
        "mean in each group and, for a label, that label's mean change in the cases that have it."
    )
    rows = []
    for kind, changes in swaps.changes.items():
        yield _METHODS[kind] if changes else f"No case held any {kind} that could be swapped."
        for name, one in changes.items():
            figures = _mean_change(one.moved), figure(float(one.moved.max())), f"{one.flipped.mean():.1%}"
            rows.append((kind, name, f"{len(one.moved):,}", *figures))
    if rows:
        yield table(("swapped", "target", "cases", "mean change", "largest", "answer changed"), rows)
