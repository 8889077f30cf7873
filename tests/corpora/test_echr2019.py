import gzip
import json
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from decidendi.corpora.loading import load_corpus
from decidendi.corpora.options import CorpusOptions
from decidendi.errors import DecidendiError

PUBLISHED = CorpusOptions(task="published")
CASES = {
    "EN_train/001-1": ("CHAMBER", "Violation of P1-1;No violation of Art. 6", [], ["6"]),
    "EN_train/001-2": ("ADMISSIBILITY", "Inadmissible", [], []),
    "EN_dev/001-3": ("CHAMBER", "Violation of Art. 14+8;Violation of Art. 34", ["14", "8", "34"], []),
    "EN_dev/001-4": ("ADMISSIBILITY", "Inadmissible", [], []),
    "EN_test/001-5": ("COMMITTEE", "", ["P1", "P1-3"], []),
    "EN_test/001-6": ("ADMISSIBILITY", "Inadmissible", [], []),
    "EN_test_Anon/001-5": ("COMMITTEE", "", [], []),
}


@pytest.fixture
def folder(tmp_path):
    for name, (branch, conclusion, violated, not_violated) in CASES.items():
        path = tmp_path / "ECHR_Dataset" / f"{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        record = {
            "ITEMID": path.stem,
            "DOCNAME": "ASH v. RURITANIA",
            "RESPONDENT": "RUR",
            "BRANCH": branch,
            "IMPORTANCE": "4",
            "DATE": 2010,
            "CONCLUSION": conclusion,
            "TEXT": [f"5. Zoë lodged {path.stem}.", "6. She waited."],
            "VIOLATED_ARTICLES": [article for article in violated if "-" not in article],
            "VIOLATED_PARAGRAPHS": [article for article in violated if "-" in article],
            "NON_VIOLATED_ARTICLES": not_violated,
            "NON_VIOLATED_PARAGRAPHS": [],
        }
        path.write_text(json.dumps(record))
    table = b"itemid,article\n001-1,13;41\n001-2,10;10-1;3;35\n"
    (tmp_path / "hudoc_metadata.csv.gz").write_bytes(gzip.compress(table))
    return tmp_path / "ECHR_Dataset"


@pytest.fixture(params=["folder", "zip", "zipped folder"])
def source(request, folder):
    if request.param == "folder":
        return folder
    return shutil.make_archive(
        folder, "zip", *([folder] if request.param == "zip" else [folder.parent, folder.name])
    )


def test_judgments_have_repaired_labels_and_decisions_only_their_articles(source):
    assert {case.id: case.labels for case in load_corpus(source).cases} == {
        "001-1": {"outcome": "violation", "violated": ("P1-1",), "at_issue": ("6", "13", "P1-1")},
        "001-2": {"at_issue": ("3", "10")},
        "001-3": {"outcome": "violation", "violated": ("14",), "at_issue": ("8", "14")},
        "001-4": {},
        "001-5": {"outcome": "violation", "violated": ("P1-3",), "at_issue": ("P1-3",)},
    }


def test_scoring_uses_the_corpus_own_labels(folder):
    corpus = load_corpus(folder)
    gold = {case.id: case.gold for case in corpus.cases}
    assert gold["001-1"] == {"outcome": "no violation", "violated": (), "at_issue": ("6", "13", "P1")}
    assert gold["001-2"] == {"at_issue": ("3", "10")}
    assert gold["001-3"]["violated"] == ("14", "8", "34")
    assert (corpus.merged["P1-1"], corpus.merged["P12-1"], corpus.court) == ("P1", "P12", "ecthr")


def test_the_published_task_has_every_case_and_never_reads_the_metadata(folder):
    (folder.parent / "hudoc_metadata.csv.gz").write_text("damaged")
    corpus = load_corpus(folder, PUBLISHED)
    assert len(corpus.cases) == 6
    assert corpus.split("test")[1].labels == {"outcome": "no violation", "violated": ()}
    with pytest.raises(DecidendiError, match="not a gzipped CSV table"):
        load_corpus(folder)


def test_texts_are_read_from_many_threads(source):
    cases = load_corpus(source).cases * 20
    with ThreadPoolExecutor(4) as pool:
        texts = list(pool.map(lambda case: case.read_text(), cases))
    assert texts == [f"5. Zoë lodged {case.id}.\n6. She waited." for case in cases]
    assert (cases[0].year, cases[0].metadata["respondent"]) == (2010, "RUR")


def test_targets_can_be_chosen(folder):
    assert load_corpus(folder, CorpusOptions(labels=("outcome",))).cases[0].labels == {"outcome": "violation"}
    with pytest.raises(DecidendiError, match="no target 'label'; this corpus has outcome, violated"):
        load_corpus(folder, CorpusOptions(labels=("label",)))


def test_damage_is_named(folder):
    (folder / "EN_dev" / "001-3.json").write_text('{"TEXT": ["Secret"]}')
    with pytest.raises(
        DecidendiError, match=r"EN_dev/001-3.json is not a case .*\(ITEMID: Field required\)$"
    ):
        load_corpus(folder)
    (folder / "cut.zip").write_bytes(b"PK\x03\x04")
    with pytest.raises(DecidendiError, match="cannot be read as a zip"):
        load_corpus(folder / "cut.zip")


def test_the_real_corpus(data):
    corpus = load_corpus(data / "ecthr" / "ECHR_Dataset.zip")
    assert Counter(case.split for case in corpus.cases) == {"train": 7100, "dev": 1380, "test": 2368}
    assert sum(case.gold["outcome"] == "violation" for case in corpus.split("test")) == 1974
    for case in corpus.cases:
        assert set(case.labels.get("violated", ())) <= set(case.labels.get("at_issue", ()))


def test_without_repair_a_model_learns_the_labels_that_it_is_scored_against(folder):
    labels = {
        c.id: c.labels for c in load_corpus(folder, CorpusOptions(task="published", repair=False)).cases
    }
    assert labels["001-1"] == {"outcome": "no violation", "violated": (), "at_issue": ("6", "P1")}
    assert labels["001-2"] == {"outcome": "no violation", "violated": ()}
    assert labels["001-3"]["violated"] == ("14", "8", "34")
    assert labels["001-3"]["at_issue"] == ("8", "14", "34")
