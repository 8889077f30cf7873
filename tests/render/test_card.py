import numpy as np

import decidendi
from decidendi.corpora.corpus import Case
from decidendi.evaluation.report import Report
from decidendi.evaluation.scored import Scored, Trial
from decidendi.evaluation.swaps import STATES, Change, Swaps
from decidendi.render.card import held_out_section


def test_each_group_and_label_gets_its_own_change_and_a_tiny_group_no_figures():
    manifest = decidendi.load("ecthr").manifest
    target = manifest.target("at_issue")
    groups, articles = ["a"] * 20 + ["b"] * 20 + ["c"] * 2, ["3"] * 20 + ["6"] * 22
    cases = tuple(Case("", str, {}, metadata={"branch": group}) for group in groups)
    answers = [decidendi.Answer((one,), {label: label == one for label in target.labels}) for one in articles]
    trials = [Trial(place, answer.predicted, answer, False) for place, answer in enumerate(answers)]
    report = Report(manifest, "corpus", "test", cases, 0, 0, {"at_issue": Scored.of(target, trials, {})})
    # The first five cases held nothing to swap.
    moved = np.zeros((37, len(target.labels)))
    moved[:15, target.labels.index("3")], moved[15:, target.labels.index("6")] = 0.1, 0.2
    moved[15:, target.labels.index("3")] = 0.3
    swaps = Swaps(42, {STATES: {"at_issue": Change(np.arange(5, 42), moved, np.zeros(37, bool))}})

    lines = held_out_section(report, ["branch"], swaps).splitlines()
    rows = {cells[0]: cells[1:] for cells in (line.strip("| ").split(" | ") for line in lines)}
    assert (rows["a"][-1], rows["b"][-1]) == ("0.100 (0.100–0.100)", "0.300 (0.300–0.300)")
    assert rows["c"] == ["2", *["–"] * 5]
    assert rows["Article 6: fair trial"] == [
        "22",
        *["1.000 (1.000–1.000)"] * 4,
        "0.000",
        "0.200 (0.200–0.200)",
    ]
