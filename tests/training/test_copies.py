import pytest

import decidendi
from decidendi import Document
from decidendi.courts.preparation import prepare
from decidendi.runtime.fingerprints import fingerprints
from decidendi.training.config import Config
from decidendi.training.progress import Progress
from decidendi.training.selection import select


def selected(rows):
    return select(decidendi.load_corpus(rows), Config(), Progress(False))


def test_near_copies_of_test_and_validation_cases_are_left_out(toy):
    rows = toy.rows()
    for row in rows[100:120]:
        row["split"] = "dev"
    rows[0]["text"], rows[1]["text"] = rows[-1]["text"] + " Then he left.", rows[100]["text"] + " He left."
    selection = selected(rows)
    assert selection.left_out == {
        "nearly the same as a test case": 1,
        "nearly the same as a validation case": 1,
    }
    assert {case.id for case in selection.train.cases} == {row["id"] for row in rows[2:100]}


def test_the_toy_corpus_trains_whole(toy):
    assert not selected(toy.rows()).left_out


def test_cases_of_one_template_train_whole(toy):
    filler, rows = toy.filler(120), []
    for number in range(120):
        label = ["won", "lost"][number % 2]
        text = "\n".join([*filler[:number], toy.cues[label], *filler[number:]])
        rows.append({"text": text, "label": label, "split": "test" if number % 5 == 0 else "train"})
    assert not selected(rows).left_out


def test_pairs_that_differ_in_the_deciding_sentence_train_whole(toy):
    rows = [
        {"text": f"{toy.text(sentences=40, seed=seed)}\n{toy.cues[label]}", "label": label, "split": split}
        for seed in range(30)
        for label, split in zip(("won", "lost")[:: 1 if seed % 2 else -1], ("train", "test"), strict=True)
    ]
    assert not selected(rows).left_out


def test_quick_checks_reach_the_notes_and_the_card_without_case_text(toy, tmp_path, capsys):
    rows = toy.rows()
    for row in rows:
        row["text"] = ("Quillfeather acted.\n" if row["label"] == "won" else "") + row["text"]
    decidendi.train(rows, recipe="bayes", out=tmp_path / "model")
    (card,) = (tmp_path / "model").glob("*.md")
    for said in (capsys.readouterr().err, card.read_text(encoding="utf-8")):
        assert "The opening sentences alone: AUC" in said
        assert "quillfeather" not in said.lower()


def test_a_table_with_copies_gives_no_figure_on_the_model_trained_on_it(toy):
    rows = [{"text": row["text"], "label": row["label"]} for row in toy.rows(80)]
    rows += [{"text": row["text"] + " He left.", "label": row["label"].upper()} for row in rows[:30]]
    assert selected(rows).left_out["nearly the same as a validation case"]
    model = decidendi.train(rows, recipe="bayes", progress=False)
    with pytest.raises(decidendi.DecidendiError, match="trained on all 110"):
        decidendi.evaluate(model, rows)
    fresh = [{"text": toy.text(one.lower(), seed=900), "Label": one} for one in ("WON", "Lost", "Won")]
    scored = decidendi.evaluate(model, [*rows, *fresh]).targets["label"]
    assert (len(scored), scored.unknown, scored.summary()["accuracy"]) == (3, (), 1)


@pytest.mark.parametrize(("name", "same"), [("CASE_001-57500.txt", True), ("2001-57500", False)])
def test_only_hudoc_s_own_id_names_the_same_case(name, same):
    one, other = (prepare(Document(*case), "ecthr") for case in [("One.", "001-57500"), ("Two.", name)])
    assert bool(set(fingerprints(one, "ecthr")) & set(fingerprints(other, "ecthr"))) == same
