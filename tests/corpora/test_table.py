from concurrent.futures import ThreadPoolExecutor

import pytest

from decidendi.corpora.loading import load_corpus
from decidendi.corpora.options import CorpusOptions
from decidendi.errors import DecidendiError


def test_a_table_with_two_targets(tmp_path):
    path = tmp_path / "cases.csv"
    path.write_text(
        "ID,Text,Result,Articles,Split,Date,State\n"
        "a,First,won,5; 3,TRAIN,04/03/2011,MLT\n"
        ",Second,,,Validation,,\n"
        "c,Third,lost,8,test,20141123,FRA\n"
    )
    corpus = load_corpus(str(path), CorpusOptions(labels=("Result", "articles")))
    assert [(c.id, c.read_text(), c.labels, c.split, c.year) for c in corpus.cases] == [
        ("a", "First", {"Result": "won", "articles": ("3", "5")}, "train", 2011),
        ("cases.csv:3", "Second", {"articles": ()}, "dev", None),
        ("c", "Third", {"Result": "lost", "articles": ("8",)}, "test", 2014),
    ]
    assert corpus.cases[0].metadata == {"date": "04/03/2011", "state": "MLT"}
    assert load_corpus(corpus) is corpus


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        ([1, 1.0, "1", "1.0", " 1 ", "1,0"], ["1"] * 6),
        (["1.1", "1.10", "10", 0], ["1.1", "1.10", "10", "0"]),
        (["No  Violation", "no violation", "no\xa0violation ", "ｎｏ violation."], ["no violation"] * 4),
        (["None", "", None, float("nan"), "N/A"], ["None", None, None, None, None]),
        ([["6", 3, 3.0], "8", [], "", None], [("3", "6"), ("8",), (), (), None]),
        (["P1-1;6;", "p1-1", "P1-1"], [("6", "P1-1"), ("P1-1",), ("P1-1",)]),
        (["['3', '6']", "['3' '6']", '["8"]', "[]"], [("3", "6"), ("3", "6"), ("8",), ()]),
        (["[ 3 10]", "[6]", "[2. 8.]"], [("10", "3"), ("6",), ("2", "8")]),
        (["['a 1 2' 'b'\n 'c' \"d's\"]"], [("a 1 2", "b", "c", "d's")]),
        (["[sealed]"], ["[sealed]"]),
    ],
)
def test_labels(cells, labels):
    corpus = load_corpus({"text": "Facts", "label": cell} for cell in cells)
    assert [case.labels.get("label") for case in corpus.cases] == labels


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"text": " "}, "the text is empty"),
        ({"id": "a"}, "has the same id as row 1"),
        ({"split": "tset"}, "the split is 'tset', not train, dev or test"),
        ({"split": ""}, "the split is '', not train, dev or test"),
        ({"date": "1/2/19"}, "the date '1/2/19' has no year of four digits, as 2014-03-31 has"),
        ({"label": {"a": 1}}, "'label' holds an object, not a label or a list of labels"),
    ],
)
def test_a_bad_row_is_named(change, cause):
    row = {"text": "Facts", "label": "won"}
    with pytest.raises(DecidendiError) as raised:
        load_corpus([row | {"id": "a"}, row | change])
    assert str(raised.value) == f"rows, row 2: {cause}"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "text,result\nFacts,won\n", ": no 'label' column (found 'text', 'result')"),
        ("a.csv", "text,label\nFacts,\n", ": the column 'label' has no labels"),
        ("a.csv", "text,label\nFacts,won\nMore,facts,lost\n", ", row 3: the header has 2 cells"),
        ("a.txt", "Facts", ": is neither a table"),
        ("a.csv", None, ": no such file"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, content, cause):
    path = tmp_path / name
    if content:
        path.write_text(content)
    with pytest.raises(DecidendiError) as raised:
        load_corpus(path)
    assert str(raised.value).startswith(f"{path}{cause}")


def test_texts_on_disk_are_read_from_many_threads():
    texts = [f"Zoë {number}\r\n" * 10_000 for number in range(120)]
    cases = load_corpus({"text": text, "label": 1} for text in texts).cases
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda case: case.read_text(), cases)) == texts
