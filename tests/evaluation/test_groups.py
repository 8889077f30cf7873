from collections import Counter

import decidendi
from decidendi.corpora.corpus import Case
from decidendi.evaluation.groups import grouped
from decidendi.evaluation.report import Report, group_values


def groups(cases):
    report, columns = grouped(Report(decidendi.load("ecthr").manifest, "", "test", tuple(cases), 0, 0, {}))
    return {column: Counter(group_values(report.cases, column)) for column in columns}


def test_states_are_named_and_small_groups_pooled():
    states = ["POL"] * 30 + ["MLT"] * 29 + ["MDA;RUS"]
    cases = [Case("", str, {}, year=2015, metadata={"respondent": state}) for state in states]
    assert groups(cases) == {"state": {"Poland": 30, "the rest": 30}, "year of decision": {"2015": 60}}


def test_undated_cases_go_by_the_decade_of_their_opening():
    cases = [Case("", lambda year=year: f"Appeal No. 4 of {year}.", {}) for year in [*range(1950, 1970)] * 3]
    assert groups(cases) == {"latest year in the opening": {"1950s": 30, "1960s": 30}}
