import json

import pytest

from decidendi import DecidendiError
from decidendi.corpora.loading import load_corpus
from decidendi.corpora.options import CorpusOptions

TABLE = 'text,label,split,name\n"One.\nTwo.",1,train,1989_75.txt\n'
TABLE += "Three.,0,dev,1990_2.txt\nFour.,1.0,expert,1962_3.txt\n"


def load(folder, table=TABLE, name="cases.csv", **options):
    (folder / name).write_text(table, encoding="utf-8")
    return load_corpus(folder / name, CorpusOptions(**options))


def test_ildc_gives_outcomes_names_and_years(tmp_path):
    corpus = load(tmp_path)
    assert [(case.id, case.labels, case.split, case.year) for case in corpus.cases] == [
        ("1989_75.txt", {"outcome": "accepted"}, "train", 1989),
        ("1990_2.txt", {"outcome": "rejected"}, "dev", 1990),
        ("1962_3.txt", {"outcome": "accepted"}, "expert", 1962),
    ]
    assert (corpus.court, corpus.cases[0].read_text()) == ("india", "One.\nTwo.")
    assert "non-commercial" in corpus.credit
    assert "label" not in corpus.cases[0].metadata


def test_a_user_s_table_with_the_same_columns_keeps_its_label(tmp_path):
    corpus = load(tmp_path, TABLE.replace("1989_75.txt", "Pathare"))
    assert (corpus.court, corpus.cases[0].labels) == (None, {"label": "1"})


def test_the_column_can_be_asked_for_by_its_own_name(tmp_path):
    assert load(tmp_path, labels=("label",)).cases[0].labels == {"label": "1"}


def test_a_third_label_is_refused(tmp_path):
    with pytest.raises(DecidendiError, match="the label is '2', not 0"):
        load(tmp_path, TABLE.replace(",0,", ",2,"), "ILDC_single.csv")


@pytest.mark.parametrize(("name", "variant"), [(".", "multi"), ("single_train.jsonl", "single")])
def test_il_tur_gives_one_variant_with_the_shared_splits(tmp_path, name, variant):
    for part in ("single_train", "single_dev", "multi_train", "multi_dev", "test", "expert"):
        row = {
            "id": part.replace("expert", "test"),
            "text": "One.",
            "label": "ACCEPTED" if "_" in part else 0,
        }
        (tmp_path / f"{part}.jsonl").write_text(json.dumps(row), encoding="utf-8")
    assert {case.split: (case.id, case.labels["outcome"]) for case in load_corpus(tmp_path / name).cases} == {
        "train": (f"{variant}_train", "accepted"),
        "dev": (f"{variant}_dev", "accepted"),
        "test": ("test", "rejected"),
        "expert": ("test", "rejected"),
    }


def test_the_open_corpus_has_its_splits_and_credit(data):
    corpus = load_corpus(data / "india" / "sci_outcomes.csv.gz")
    assert [len(corpus.split(name)) for name in ("train", "dev", "test", "expert")] == [4332, 608, 914, 32]
    assert "CC BY" in corpus.credit
