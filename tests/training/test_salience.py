import json
import random
import zipfile

import numpy as np
import pytest

import decidendi
from decidendi import DecidendiError, Document
from decidendi.corpora.loading import load_corpus
from decidendi.courts.preparation import prepare
from decidendi.explain.salience import FILE
from decidendi.training.config import Config
from decidendi.training.progress import Progress
from decidendi.training.salience import add_salience, learn_salience
from decidendi.training.salience.signals import cited_by_reasoning

HEADNOTES = {"salience": {"headnotes": "headnotes.jsonl", "effect_share": 0.2}}


@pytest.fixture(scope="module")
def corpus(toy, tmp_path_factory):
    """Headnotes repeat the sentences about the mill, but those of test cases the ones about the school."""
    folder, rows = tmp_path_factory.mktemp("salience"), toy.rows()
    notes = []
    for row in rows:
        topic = "school" if row["split"] == "test" else "mill"
        notes.append(
            {"name": row["id"], "headnote": " ".join(s for s in row["text"].split("\n") if topic in s)}
        )
    for name, records in {"corpus": rows, "headnotes": notes, "test-only": notes[120:]}.items():
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(one) + "\n" for one in records))
    (folder / "experts.json").write_text(json.dumps({"case-0": {"User 1": {"exp": {"Rank1": "Words."}}}}))
    return folder / "corpus.jsonl"


def test_salience_reorders_passages_and_changes_no_figure(toy, toy_model, corpus, tmp_path):
    toy_model.save(tmp_path / "model")
    card = tmp_path / "model" / "README.md"
    for _ in range(2):
        add_salience(tmp_path / "model", corpus, HEADNOTES, progress=False)
        card.write_text(card.read_text(encoding="utf-8") + "\n## Notes\n", encoding="utf-8")
    text = toy.text("won", sentences=40, seed=900)
    before, after = toy_model.explain(text, 1), decidendi.load(tmp_path / "model").explain(text, 1)
    assert (after.targets, set(after.passages)) == (before.targets, set(before.passages))
    assert after.passages[0].text == toy.cues["won"]
    assert all("mill" in passage.text for passage in after.passages[1:4])
    assert not all("mill" in passage.text for passage in before.passages[1:4])
    assert (tmp_path / "model" / FILE).stat().st_size < 1_500_000
    assert [card.read_text(encoding="utf-8").count(part) for part in ("## Passages", "## Notes")] == [1, 2]


def test_salience_can_go_by_paragraph_rise_and_stiffen(toy, corpus):
    def learnt(**keys):
        config = Config(salience=HEADNOTES["salience"] | keys)
        return learn_salience(load_corpus(corpus), config, Progress(False)).salience

    prepared = prepare(Document("\n\n".join(" ".join(toy.filler(2, seed)) for seed in range(10))), None)
    plain = learnt()
    scores = plain(prepared)
    np.testing.assert_allclose(learnt(by_paragraph=1)(prepared), scores.reshape(10, 2).mean(1).repeat(2))
    np.testing.assert_allclose(learnt(rise=2)(prepared), scores + np.linspace(0, 2 * scores.std(), 20))
    assert learnt(stiffness=1e5)(prepared).std() < scores.std() / 2


def test_any_recipe_learns_it_and_a_sweep_finds_its_sources_beside_the_corpus(corpus, tmp_path):
    decidendi.sweep(corpus, HEADNOTES | {"sweep": {"recipe": ["bayes"]}}, tmp_path, progress=False)
    assert FILE in decidendi.load(tmp_path / "recipe=bayes").manifest.files


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"headnotes": "test-only.jsonl"}, "mark 0 cases"),
        ({"headnotes": "absent.jsonl"}, "absent.jsonl: no such file"),
        ({"headnotes": "corpus.jsonl"}, "no 'headnote' column"),
        ({"cited": "experts.json"}, "for evaluation alone"),
        ({"headnote": "headnotes.jsonl"}, "no such key"),
    ],
)
def test_bad_sources_are_refused_before_training(corpus, table, message):
    with pytest.raises(DecidendiError, match=message):
        decidendi.train(corpus, config={"salience": table}, progress=False)


def judgment(sentences, reasoning):
    facts = "\n".join(
        f"{number}. The applicant wrote. {sentence}" for number, sentence in enumerate(sentences, 11)
    )
    return f"THE FACTS\n{facts}\nTHE LAW\n40. The applicant alleged a violation {reasoning}."


def test_the_paragraphs_that_the_reasoning_refers_back_to(toy):
    reasoning = (
        "(see paragraphs 12, 14‑15 and 21-2 above; paragraph&#xa0;18 above; the facts in paragraphs 11-24 "
        "above; paragraph 13 of the Code; paragraph 19 below)"
    )
    prepared = prepare(Document(judgment(toy.filler(14), reasoning)), "ecthr")
    marks = zip(prepared.spans, cited_by_reasoning(prepared), strict=True)
    assert {prepared.paragraph_at(start) for (start, _), mark in marks if mark} == {12, 14, 15, 18, 21, 22}


def test_judgments_of_test_cases_and_those_without_an_id_are_left_out(toy, tmp_path):
    corpus = tmp_path / "corpus.csv"
    corpus.write_text("id,text,label,split\n001-1,A case.,a,train\n001-2,Another.,b,test\n")
    with zipfile.ZipFile(tmp_path / "whole.zip", "w") as archive:
        for seed, name in enumerate(
            [*(f"x_001-{n}_ENG.txt" for n in range(1, 13)), "001-13.json", "smith.txt"]
        ):
            text = judgment(
                toy.filler(9, seed), f"(see paragraph {random.Random(seed).randint(11, 19)} above)"
            )
            archive.writestr(name, json.dumps({"full_text": text}) if name.endswith("json") else text)
        archive.writestr("001-14.json", json.dumps({"full_text": None}))
    config = Config(court="ecthr", salience={"judgments": "whole.zip"})
    assert learn_salience(load_corpus(corpus), config, Progress(False)).sources.total() == 12
