"""The groups of cases that a model card gives figures for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from decidendi.corpora.years import case_years, is_dated
from decidendi.courts.court import Respondent
from decidendi.courts.registry import get_court
from decidendi.evaluation.report import Report, group_values

SMALLEST = 30
"""A smaller group's interval is too wide to tell anything, so such groups are pooled."""
POOLED = "the rest"
_MOST_YEARS = 12


def grouped(report: Report, by: Sequence[str] = ()) -> tuple[Report, list[str]]:
    """The report with a column for each of state, branch and year that its cases have, and their names."""
    cases, court = report.cases, report.manifest.court
    states = get_court(court).respondents if court else {}
    when = "year of decision" if is_dated(cases) else "latest year in the opening"
    columns = {
        "state": [_state(case.metadata.get("respondent", ""), states) for case in cases],
        "branch": [case.metadata.get("branch", "") for case in cases],
        when: _periods(case_years(cases)),
    } | {column: group_values(cases, column) for column in by}
    columns = {name: _pooled(values) for name, values in columns.items() if any(values)}
    cases = tuple(
        replace(case, year=None, metadata={name: values[place] for name, values in columns.items()})
        for place, case in enumerate(cases)
    )
    return replace(report, cases=cases), list(columns)


def _state(code: str, states: Mapping[str, Respondent]) -> str:
    return states[code].name if code in states else code


def _periods(years: Sequence[int | None]) -> list[str]:
    """Years, or decades where there are many."""
    many = len(set(years) - {None}) > _MOST_YEARS
    return ["" if year is None else f"{year // 10}0s" if many else str(year) for year in years]


def _pooled(values: Sequence[str]) -> list[str]:
    counts = Counter(values)
    small = {value for value, count in counts.items() if count < SMALLEST}
    return [POOLED if value in small and len(small) > 1 else value or "unknown" for value in values]
