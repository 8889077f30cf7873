"""An evaluation as one HTML file that needs no other."""

from collections.abc import Mapping, Sequence

from decidendi.evaluation.comparison import Comparison
from decidendi.evaluation.report import Report
from decidendi.render import report_plots, report_view
from decidendi.render.html import environment


def report_html(
    reports: Mapping[str, Report], comparisons: Mapping[str, Comparison], by: Sequence[str] = ()
) -> str:
    """`reports` is by model, and `comparisons` is what `compare` makes of it."""
    template = environment().get_template("evaluation.html")
    return template.render(
        reports=reports, comparisons=comparisons, by=by, view=report_view, plots=report_plots
    )
