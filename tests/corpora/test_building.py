import json

import pytest

import decidendi
from decidendi.cli import main
from decidendi.corpora.options import CorpusOptions
from decidendi.errors import DecidendiError

FRENCH = """AFFAIRE DOE c. RURITANIE
(Requête no 1/99)
ARRÊT
4 mars 1981
La Cour européenne des droits de l'homme, siégeant en une chambre,
Rend l'arrêt que voici, adopté à cette date :
PROCÉDURE
1.  A l'origine de l'affaire se trouve une requête.
EN FAIT
2.  Le requérant est né dans un village et réside dans la capitale, où les gardes le frappèrent.
EN DROIT
3.  La Cour estime que le Gouvernement a méconnu la Convention.
PAR CES MOTIFS, LA COUR
Dit qu'il y a eu violation de l'article 3 de la Convention.
Fait en français."""


@pytest.fixture
def build(tmp_path, monkeypatch, capsys):
    """Runs the command on files given by name, and gives the corpus and the messages."""
    monkeypatch.chdir(tmp_path)

    def build(files, *options, folder="in", status=0):
        (tmp_path / folder).mkdir()
        for name, text in files.items():
            (tmp_path / folder / name).write_text(text, encoding="utf-8")
        with pytest.raises(SystemExit) as exit:
            main(["corpus", "build", folder, "--out", "corpus.jsonl", *options])
        messages = capsys.readouterr().err
        assert exit.value.code == status, messages
        exists = (tmp_path / "corpus.jsonl").exists()
        return decidendi.load_corpus("corpus.jsonl") if exists else None, messages

    return build


def test_rulings_give_the_labels_and_leave_the_text(build, judgment):
    corpus, _ = build({f"{n}.txt": judgment(n, violated=n % 2) for n in range(1, 21)})
    cases = {case.id: case for case in corpus.cases}
    assert corpus.court == "ecthr"
    assert cases["1.txt"].labels == {"outcome": "violation", "violated": ("3",), "at_issue": ("13", "3")}
    assert cases["2.txt"].labels == {"outcome": "no violation", "violated": (), "at_issue": ("13", "3")}
    assert sorted(case.year for case in corpus.split("test")) == [1998, 1999, 2000]
    text = cases["1.txt"].read_text()
    assert text.startswith("The applicant was born")
    assert not any(word in text for word in ("indefensible", "violation", "Holds", "2."))
    assert set(cases["1.txt"].metadata).isdisjoint({"format", "violated"})
    alone = decidendi.load_corpus("corpus.jsonl", CorpusOptions(labels=("outcome",))).cases[0]
    assert set(alone.labels) == {"outcome"}
    assert "violated" not in alone.metadata


def test_metadata_gives_the_labels_and_a_decision_has_no_outcome(build, judgment, tmp_path):
    (tmp_path / "meta.csv").write_text(
        "ItemId,doctype,judgementdate,article,conclusion\n"
        "001-1,HEJUD,03/02/2001 00:00:00,P1-1;14;41,Violation of P1-1\n"
        "001-2,HEDEC,,8,Inadmissible\n"
    )
    corpus, _ = build({"a_001-1.txt": judgment(1), "001-2.txt": judgment(2)}, "--metadata", "meta.csv")
    assert {case.id: case.labels for case in corpus.cases} == {
        "001-1": {"outcome": "violation", "violated": ("P1-1",), "at_issue": ("14", "P1-1")},
        "001-2": {"at_issue": ("8",)},
    }


def test_what_may_tell_the_result_is_left_out(build, judgment):
    unheaded = judgment(2).replace("THE LAW\nI. ALLEGED VIOLATION OF ARTICLE 3 OF THE CONVENTION\n", "")
    files = {"good.txt": judgment(1), "unheaded.txt": unheaded, "003-12-34567.txt": judgment(3)}
    corpus, messages = build(files | {"letter.txt": "Dear clerk, thank you.", "empty.txt": ""}, status=1)
    assert [case.id for case in corpus.cases] == ["good.txt"]
    assert "reasoning could not be told from its facts (unheaded.txt)" in messages
    assert "no label in a conclusion or a ruling (letter.txt)" in messages
    assert "empty.txt: the text is empty" in messages


def test_bare_facts_need_a_conclusion_and_a_known_language(build, toy):
    italian = "È nato in un paese. Per questi motivi, la Corte dichiara che vi è stata violazione."
    rows = [{"id": "bare", "text": toy.text()}, {"id": "italian", "text": italian, "language": "FRE"}]
    table = "\n".join(json.dumps(row | {"conclusion": "Violation of Art. 3"}) for row in rows)
    corpus, messages = build({"cases.jsonl": table})
    assert [case.id for case in corpus.cases] == ["bare"]
    assert "could not be told from its facts (italian)" in messages


def test_language_versions_and_near_copies_are_dropped(build, judgment):
    copy = judgment(1).replace("1/99", "7/99").replace("a village", "a town")
    corpus, messages = build({"a.txt": FRENCH, "b.txt": judgment(1), "c.txt": copy, "d.txt": judgment(2)})
    assert [case.id for case in corpus.cases] == ["b.txt", "d.txt"]
    assert "another language version of a case (a.txt)" in messages
    assert "near copy of another case (c.txt)" in messages


def test_one_language(build, judgment):
    corpus, _ = build({"a.txt": FRENCH, "b.txt": judgment(1)}, "--language", "fre")
    assert [case.id for case in corpus.cases] == ["a.txt"]


def test_merging_in_place_tops_up_rare_articles_and_keeps_the_test_split(build, judgment):
    before, _ = build({f"{n}.txt": judgment(n) for n in range(1, 8)})
    files = {"copy.txt": judgment(7), "common.txt": judgment(8)}
    files |= {f"{n}.txt": judgment(10 + n, article="4") for n in range(1, 4)}
    after, messages = build(files, "--merge", "corpus.jsonl", "--top-up", "2", folder="more")
    assert [case.id for case in after.split("test")] == [case.id for case in before.split("test")]
    assert [case.labels["violated"] for case in after.cases] == [("3",)] * 7 + [("4",)] * 2
    assert {case.read_text() for case in before.cases} < {case.read_text() for case in after.cases}
    assert "Left out 2: no rare article" in messages


def test_test_from(build, judgment):
    corpus, _ = build({f"{n}.txt": judgment(n) for n in range(1, 5)}, "--test-from", "1983")
    assert [case.id for case in corpus.split("test")] == ["3.txt", "4.txt"]


def test_no_cases_no_file(build):
    corpus, messages = build({"letter.txt": "Dear clerk, thank you."}, status=1)
    assert corpus is None
    assert "no document became a case" in messages


def test_a_later_format_is_refused(tmp_path):
    path = tmp_path / "corpus.jsonl"
    path.write_text(json.dumps({"format": "decidendi-ecthr/2", "text": "Facts.", "outcome": "violation"}))
    with pytest.raises(DecidendiError, match="has the format 'decidendi-ecthr/2'"):
        decidendi.load_corpus(path)


def test_a_press_release_is_left_out_as_what_it_is(build, judgment):
    row = json.dumps({"id": "release", "doctype": "PR", "text": judgment(2)})
    _, messages = build({"1.txt": judgment(1), "more.jsonl": row})
    assert "Left out 1: neither a judgment nor a decision (release)" in messages
