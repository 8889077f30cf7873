"""Does each recipe, with its defaults, learn a cue that stands only past token 512 from 120 documents?

    python benchmarks/cue.py [--recipe R]... [--task binary|classes|labels]

Each recipe is trained by the command, and scored on 200 other documents by a new process. The exit status is
1 if a macro-F1 is under 0.9, or if the two steps together take over five minutes.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sklearn.metrics import f1_score
from sklearn.preprocessing import MultiLabelBinarizer

from decidendi.training.recipe import RECIPES

LEAST_F1, MOST_SECONDS = 0.9, 300
TRAIN, TEST = 120, 200

WHO = (
    "The applicant|The district prosecutor|A neighbour|The regional court|Her brother|The landlord|Counsel|"
    "An inspector|The ministry|The town council|A witness|The company|His former wife|The bailiff|An expert"
)
DID = (
    "lodged|withdrew|examined|copied|disputed|signed|returned|mislaid|translated|requested|amended|forwarded|"
    "summarised|questioned|registered|ignored"
)
WHAT = (
    "a complaint about the lease|the minutes of the hearing|an appeal on points of law|the land survey|"
    "a claim for unpaid wages|the pension file|a request for legal aid|the building permit|two invoices|"
    "the statement of defence|a letter from the bank|the custody record|an inventory of the estate|"
    "the tax assessment|a medical certificate|the contract of sale"
)
WHEN = "January|February|March|April|May|June|July|August|September|October|November|December"
HOW = (
    "without giving reasons|after a short adjournment|through a representative|by registered post|"
    "in the presence of an interpreter|despite an objection|as the statute required|for the second time|"
    "at the registry in the capital|while the case was stayed"
)
CUES = {
    "beaten": "Guards beat the prisoner with truncheons until he lost consciousness.",
    "censored": "Censors banned the newspaper and burned every printed copy.",
    "evicted": "Bulldozers flattened the family's orchard and farmhouse overnight.",
}


def filler(chance: random.Random) -> str:
    who, did, what, month, how = (chance.choice(part.split("|")) for part in (WHO, DID, WHAT, WHEN, HOW))
    date = f"{chance.randint(1, 28)} {month} {chance.randint(1990, 2020)}"
    return chance.choice(
        [
            f"{who} {did} {what} on {date}.",
            f"{who} {did} {what} {how}.",
            f"{who} {did} {what} {how} on {date}.",
        ]
    )


def document(cues: list[str], chance: random.Random) -> str:
    """About 700 to 1,500 tokens. A word is at least one token, so 520 words put the cues past token 512."""
    opening, rest, words, length = [], [], 0, chance.randint(620, 1300)
    while words < length:
        sentence = filler(chance)
        (opening if words < 520 else rest).append(sentence)
        words += len(sentence.split())
    for cue in cues:
        rest.insert(chance.randint(0, len(rest)), CUES[cue])
    return " ".join(opening + rest)


def rows(task: str, count: int, chance: random.Random) -> list[dict]:
    made = []
    for number in range(count):
        if task == "labels":
            label = cues = [cue for cue in CUES if chance.random() < 0.4]
        else:
            classes = ["beaten", "none"] if task == "binary" else [*CUES, "none"]
            label = classes[number % len(classes)]
            cues = [label] if label in CUES else []
        made.append({"id": str(number), "text": document(cues, chance), "label": label})
    return made


def measure(recipe: str, folder: Path, gold: list, options: list[str]) -> tuple[float, float]:
    command, model, start = [sys.executable, "-m", "decidendi"], folder / recipe, time.monotonic()
    subprocess.run(
        [*command, "train", folder / "train.jsonl", "--recipe", recipe, "--out", model, *options], check=True
    )
    asked = [*command, "predict", folder / "test.jsonl", "--model", model, "--format", "jsonl"]
    lines = subprocess.run(asked, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    predicted = [json.loads(line)["targets"]["label"]["predicted"] for line in lines]
    if isinstance(gold[0], list):
        gold, predicted = map(MultiLabelBinarizer(classes=list(CUES)).fit_transform, (gold, predicted))
    return f1_score(gold, predicted, average="macro"), time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--recipe", action="append", choices=list(RECIPES), help="by default all")
    parser.add_argument("--task", choices=["binary", "classes", "labels"], default="binary")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--test", type=int, default=TEST, help="how many documents to score")
    arguments, options = parser.parse_known_args()
    chance, passed = random.Random(arguments.seed), True
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        tables = {
            "train": rows(arguments.task, TRAIN, chance),
            "test": rows(arguments.task, arguments.test, chance),
        }
        for name, table in tables.items():
            (folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in table))
        for recipe in arguments.recipe or RECIPES:
            f1, seconds = measure(recipe, folder, [row["label"] for row in tables["test"]], options)
            print(f"{recipe:<14}{arguments.task:<9}macro-F1 {f1:.3f}  {seconds:4.0f} s", flush=True)
            passed &= f1 >= LEAST_F1 and seconds <= MOST_SECONDS
    sys.exit(not passed)


if __name__ == "__main__":
    main()
