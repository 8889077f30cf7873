from collections import Counter

import pytest

from decidendi import DecidendiError, load_corpus
from decidendi.corpora.options import CorpusOptions


def rows(count=100):
    return [
        {"id": f"c{n}", "text": f"Case {n} was heard.", "label": "ab"[n % 2], "year": 2000 + n // 10}
        for n in range(count)
    ]


def splits(table, **options):
    return {case.id: case.split for case in load_corpus(table, CorpusOptions(**options)).cases}


def test_a_random_split_is_70_to_30_and_depends_on_the_seed_alone():
    first = splits(rows(), split="random")
    assert Counter(first.values()) == {"train": 70, "test": 30}
    assert splits(rows()[::-1], split="random") == first
    assert splits([row | {"split": "dev"} for row in rows()], split="random") == first
    assert splits(rows(), split="random", seed=1) != first


@pytest.mark.parametrize("split", ["random", "date"])
def test_copies_of_one_text_stay_on_one_side(split):
    copies = [row | {"id": f"copy-{row['id']}", "text": row["text"].upper(), "year": 2009} for row in rows()]
    found = splits(rows() + copies, split=split)
    assert all(found[row["id"]] == found[f"copy-{row['id']}"] for row in rows())
    assert Counter(found.values()) == {"train": 140, "test": 60}


def test_a_split_by_date_tests_on_the_latest_whole_years():
    found = splits(rows(), split="date", test_share=0.33)
    assert [row["year"] >= 2007 for row in rows()] == [split == "test" for split in found.values()]
    with pytest.raises(DecidendiError, match="c0 has none"):
        splits([rows()[0] | {"year": ""}, *rows()[1:]], split="date")
    with pytest.raises(DecidendiError, match="the same year"):
        splits(rows(10), split="date")


def test_a_sample_keeps_each_case_in_its_split_and_grows_by_adding():
    whole, small, large = (splits(rows(), split="random", sample=size) for size in (None, 10, 40))
    assert Counter(large.values()) == {"train": 40, "test": 30}
    assert len(small) == 20
    assert small.items() < large.items() < whole.items()


def test_a_division_is_made_once_and_only_of_its_own_corpus():
    corpus = load_corpus(rows(), CorpusOptions(split="random", sample=20))
    kept = corpus.division.model_dump()
    assert load_corpus(corpus, CorpusOptions(**kept)) is corpus
    assert splits(rows(), **kept) == {case.id: case.split for case in corpus.cases}
    assert Counter(splits(rows(50), **kept).values()) == {"train": 50}


@pytest.mark.parametrize("cells", [["land", ""], ["", ""]])
def test_an_empty_cell_of_a_multi_label_column_means_no_labels(cells):
    table = [row | {"Topics": cell} for row, cell in zip(rows(), cells, strict=False)]
    corpus = load_corpus(table, CorpusOptions(labels=("topics",), multi_label=("TOPICS",)))
    assert [case.labels["topics"] for case in corpus.cases] == [(cell,) if cell else () for cell in cells]
