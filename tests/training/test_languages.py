import random

import pytest

import decidendi
from decidendi import Withheld
from decidendi.documents.words import count_words
from decidendi.evaluation.scoring import evaluate

LANGUAGES = {
    "french": (
        [
            ["La requérante", "Le greffier", "L’huissier", "Son frère", "Le propriétaire"],
            [" a visité", " a quitté", " a décrit", " s’est rendu à", " a écrit à"],
            [" l’école", " la préfecture", " la forêt", " l’hôpital", " la mairie"],
            [" en été.", " dès l’aube.", " à deux reprises.", " sans préavis."],
        ],
        ["Des médecins l’ont déclaré indemne.", "Les gardiens l’ont roué de coups."],
        " ",
    ),
    "chinese": (
        [
            ["原告", "书记员", "邻居", "她的哥哥", "房东"],
            ["在春天", "于星期一", "当年晚些时候", "中午"],
            ["去了", "离开了", "描述了", "回到了", "参观了"],
            ["市政厅。", "港口办事处。", "旧磨坊。", "登记处。", "学校。"],
        ],
        ["医生认定其身体健康。", "看守用警棍殴打了他。"],
        "",
    ),
}


def rows(language):
    parts, cues, space = LANGUAGES[language]
    draw, made = random.Random(0), []
    for number in range(120):
        sentences = ["".join(map(draw.choice, parts)) for _ in range(20)]
        sentences.insert(draw.randint(0, 20), cues[number % 2])
        made.append(
            {"text": space.join(sentences), "label": number % 2, "split": "train" if number < 90 else "test"}
        )
    return made


def trained(table, recipe, encoder):
    settings = {"encoder": str(encoder), "channels": 8, "heads": 2, "epochs": 3} if recipe == "scan" else {}
    config = {"settings": settings, "targets": {"label": {"min_words": 50}}}
    return decidendi.train(table, recipe=recipe, config=config, progress=False)


@pytest.mark.parametrize("recipe", ["scan", "svm"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_another_language_is_learnt_and_explained_within_the_budget(language, recipe, tiny_encoder):
    table, cue = rows(language), LANGUAGES[language][1][1]
    model = trained(table, recipe, tiny_encoder)
    assert evaluate(model.predictor, table).targets["label"].summary()["macro_f1"] >= 0.9
    text = table[-1]["text"]
    passages = model.explain(text).passages
    assert passages[0].text == text[passages[0].start : passages[0].end] == cue
    assert 0.1 < sum(len(passage.text) for passage in passages) / len(text) < 0.25
    assert isinstance(model.predict(cue).targets["label"], Withheld)


def test_a_tokenizer_is_trained_alike_each_time_and_on_training_cases_only(tiny_encoder):
    table = rows("french")
    changed = [row | {"text": "Tout autre chose."} if row["split"] == "test" else row for row in table]
    first, second = (trained(one, "scan", tiny_encoder) for one in (table, changed))
    assert first.manifest.files == second.manifest.files
    assert '"requérante"' in (first.predictor.folder / "tokenizer.json").read_text(encoding="utf-8")


def test_a_vocabulary_that_covers_the_corpus_is_kept(toy_model):
    assert '"WordPiece"' in (toy_model.predictor.folder / "tokenizer.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "count"), [("", 0), ("l’été « chaud »", 4), ("看守殴打他。", 3), ("根据 ECHR 第6条", 4)]
)
def test_words_are_counted_in_any_script(text, count):
    assert count_words(text) == count


def test_a_refit_of_the_linear_part_leaves_the_network_its_tokenizer(tiny_encoder):
    settings = {"encoder": str(tiny_encoder), "channels": 8, "heads": 2, "epochs": 1, "refit_network": False}
    once, refitted = (
        decidendi.train(
            rows("french"), config={"settings": settings, "validation": {"refit": refit}}, progress=False
        )
        for refit in (False, True)
    )
    changed = {name for name, mark in once.manifest.files.items() if refitted.manifest.files[name] != mark}
    assert changed == {"linear.safetensors"}
    card = (refitted.predictor.folder / "README.md").read_text(encoding="utf-8")
    assert "The linear part, and not the network, was then trained again" in card
