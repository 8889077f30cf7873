import json
import os
import random
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from decidendi.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SUBJECTS = ["The applicant", "The clerk", "A neighbour", "The council", "Her brother", "The landlord"]
VERBS = ["visited", "wrote to", "telephoned", "described", "left", "returned to"]
OBJECTS = ["the town hall", "the harbour office", "the old mill", "the registry", "a farm", "the school"]
TIMES = ["in spring", "on a Monday", "later that year", "at noon", "twice", "without notice"]
CUES = {
    "won": "Guards beat him with truncheons.",
    "lost": "Doctors found him entirely healthy.",
    "land": "Bulldozers flattened her orchard.",
    "speech": "Censors banned their newspaper.",
    "north": "Snow covered those mountains.",
    "south": "Heat scorched every vineyard.",
    "west": "Storms battered all islands.",
}


class Toy:
    """Fictional cases of idle sentences, whose labels are each set by one sentence in CUES."""

    cues = CUES

    @staticmethod
    def filler(count, seed=0):
        pick = random.Random(seed).choice
        return [f"{pick(SUBJECTS)} {pick(VERBS)} {pick(OBJECTS)} {pick(TIMES)}." for _ in range(count)]

    @classmethod
    def text(cls, *labels, sentences=20, seed=0):
        lines, place = cls.filler(sentences, seed), random.Random(seed).randint
        for label in labels:
            lines.insert(place(0, len(lines)), CUES[label])
        return "\n".join(lines)

    @classmethod
    def rows(cls, count=160):
        """Targets `label` (binary), `region` (three classes) and `topics` (multi-label)."""
        rows = []
        for number in range(count):
            chance = random.Random(f"labels {number}")
            label, region = ["won", "lost"][number % 2], ["north", "south", "west"][number % 3]
            topics = [topic for topic in ("land", "speech") if chance.random() < 0.5]
            rows.append(
                {
                    "id": f"case-{number}",
                    "text": cls.text(label, region, *topics, seed=number),
                    "label": label,
                    "region": region,
                    "topics": topics,
                    "split": "test" if number >= count * 0.75 else "train",
                }
            )
        return rows


@pytest.fixture(scope="session")
def toy():
    return Toy


@pytest.fixture(scope="session")
def data():
    """The reference data: the folder in DECIDENDI_DATA, or `shared/data` beside the checkout."""
    folder = Path(os.environ.get("DECIDENDI_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("the reference data is absent")
    return folder


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of an untrained two-layer BERT whose vocabulary covers the toy cases."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = " ".join([*SUBJECTS, *VERBS, *OBJECTS, *TIMES, *CUES.values()]).lower().replace(".", "").split()
    letters = "abcdefghijklmnopqrstuvwxyz0123456789.,"
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *letters, *(f"##{c}" for c in letters)]
    vocabulary = {token: index for index, token in enumerate(dict.fromkeys(tokens))}
    folder = tmp_path_factory.mktemp("tiny-encoder")
    BertTokenizer(vocab=vocabulary, model_max_length=512).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def toy_corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("toy") / "toy.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in Toy.rows()), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def toy_model(toy_corpus, tiny_encoder, tmp_path_factory):
    """A `scan` model of the toy corpus's three targets. Its folder is `toy_model.predictor.folder`."""
    import decidendi

    return decidendi.train(
        toy_corpus,
        encoder=tiny_encoder,
        labels=["label", "region", "topics"],
        config={"settings": {"channels": 32, "heads": 4, "epochs": 15, "gist": {"topics": 0.1}}},
        out=tmp_path_factory.mktemp("models") / "toy",
        progress=False,
    )


@pytest.fixture(scope="session")
def train_transformer(tiny_encoder, tmp_path_factory):
    """Trains a transformer recipe on toy cases whose cues all stand past token 512."""
    from safetensors.numpy import load_file, save_file

    import decidendi

    # As in a pretrained encoder, a token's state then says more of its word than of its place.
    encoder = shutil.copytree(tiny_encoder, tmp_path_factory.mktemp("encoders") / "wordy")
    weights = load_file(encoder / "model.safetensors")
    weights["embeddings.word_embeddings.weight"] = 10 * weights["embeddings.word_embeddings.weight"]
    save_file(weights, encoder / "model.safetensors", {"format": "pt"})
    rows = Toy.rows()
    for number, row in enumerate(rows):
        row["text"] = " ".join([*Toy.filler(75, seed=1000 + number), row["text"]])
        row["branch"] = "chamber"

    def train(recipe, settings, cases=None, encoder=encoder, config=None, **options):
        return decidendi.train(
            rows[:cases],
            recipe=recipe,
            encoder=encoder,
            labels=["label", "region", "topics"],
            config={"settings": settings} | (config or {}),
            out=tmp_path_factory.mktemp("models") / recipe,
            **{"progress": False, "device": "cpu"} | options,
        )

    train.rows = rows
    return train


HASTY = {"epochs": 10, "pooling": "max", "peaks": 64, "peak_learning_rate": 0.03}


@pytest.fixture(scope="session")
def windows_model(train_transformer):
    return train_transformer("windows", HASTY | {"int8": False})


@pytest.fixture(scope="session")
def hierarchical_model(train_transformer):
    level3 = {"epochs": 15, "feed_forward": 32, "layers": 1, "learning_rate": 1e-3}
    return train_transformer("hierarchical", HASTY | {"level3": level3})


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=exit.value.code, out=out, err=err)

    return run
