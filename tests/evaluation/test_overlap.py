import json
import re
import zipfile
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decidendi.corpora.rationales import read_gold
from decidendi.evaluation.agreement import r_precision
from decidendi.evaluation.overlap import METRICS, Excerpt, agreement, common_subsequence

PUBLISHED = {
    "ROUGE-1": ("rouge_1", 1e-6),
    "ROUGE-2": ("rouge_2", 1e-6),
    "ROUGE-L": ("rouge_l", 1e-6),
    "Jaccard": ("jaccard", 0.002),
    "Overmin": ("overlap_min", 0.002),
    "Overmax": ("overlap_max", 0.002),
    "BLEU": ("bleu", 0.002),
    "METEOR": ("meteor", 0.015),
}


def test_the_published_table_is_reproduced(data):
    path = data / "india" / "ildc_expert.zip"
    with zipfile.ZipFile(path) as archive:
        baseline = json.loads(archive.read("occ_explanations.json"))
        table = dict(re.findall(r"(\S+) *: (\[.*\])", archive.read("result_files/Rank_1_to_10.txt").decode()))
    scores = {f"User {number}": [] for number in range(1, 6)}
    for case, experts in read_gold(path).cases.items():
        candidate = Excerpt(baseline[case])
        for expert, text in experts.items():
            scores[expert].append(agreement(candidate, Excerpt(text)))
    for name, (metric, tolerance) in PUBLISHED.items():
        ours = [fmean(case[metric] for case in cases) for cases in scores.values()]
        assert ours == pytest.approx(json.loads(table[name]), abs=tolerance), name


def test_figures_worked_out_by_hand():
    found = agreement(Excerpt("The court dismissed appeals"), Excerpt("the court allowed the appeal today"))
    assert found == pytest.approx(
        {
            "plain_rouge_2": 2 / 8,
            "rouge_1": 4 / 10,
            "rouge_2": 2 / 8,
            "rouge_l": 4 / 9,
            "bleu": 2.718281828 ** (1 - 6 / 4) * (2 / 4 * 1 / 3) ** 0.5,
            "meteor": 3 / (0.9 * 6 + 0.1 * 4) * 0.5,
            "jaccard": 2 / 7,
            "overlap_min": 2 / 4,
            "overlap_max": 2 / 5,
        }
    )


@given(st.text("ab .\n", max_size=12), st.text("ab .\n", max_size=12))
def test_any_texts_score_from_zero_to_one(one, other):
    found = agreement(Excerpt(one), Excerpt(other))
    assert list(found) == list(METRICS)
    assert all(0 <= value <= 1 for value in found.values())


@given(st.text("abcd", max_size=14), st.text("abcd", max_size=14))
def test_the_subsequence_is_that_of_the_full_table(reference, candidate):
    table = [[""] * (len(candidate) + 1) for _ in range(len(reference) + 1)]
    for i, word in enumerate(reference, 1):
        for j, other in enumerate(candidate, 1):
            longer = max(table[i][j - 1], table[i - 1][j], key=len)
            table[i][j] = word + table[i - 1][j - 1] if word == other else longer
    assert "".join(common_subsequence(reference, candidate)) == table[-1][-1]


def test_r_precision_counts_each_paragraph_once():
    assert r_precision([4, 4, 1, 7, 2], frozenset({2, 4, 7})) == pytest.approx(2 / 3)
    assert r_precision([4], frozenset({2, 4})) == 0.5
