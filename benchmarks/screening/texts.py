"""The texts that screening is built from and measured on."""

import json
import random
import re
from pathlib import Path

import decidendi
from decidendi.corpora.corpus import Case

CORPORA = ("ecthr/ECHR_Dataset.zip", "india/sci_outcomes.csv.gz")
LEARNT_FROM_EACH = 600


def fictional(held_out: bool) -> dict[str, list[str]]:
    name = "held_out.txt" if held_out else "learnt.txt"
    return {kind: lines.splitlines() for kind, lines in sections(name).items()}


def dev_accounts() -> list[str]:
    """Longer than the screen's own accounts, and more varied. The test accounts are never learnt from."""
    lines = (Path(__file__).parents[1] / "accounts" / "dev.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line)["text"] for line in lines]


def sections(name: str) -> dict[str, str]:
    _, *parts = re.split(r"(?m)^\[(.+)\]$", Path(__file__).with_name(name).read_text(encoding="utf-8"))
    return dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))


def real_cases(data: Path, corpus: str) -> tuple[list[Case], list[Case]]:
    """The train and dev cases: those that the word list learns from, and the others."""
    cases = [case for case in decidendi.load_corpus(data / corpus).cases if case.split in ("train", "dev")]
    random.Random(0).shuffle(cases)
    return cases[:LEARNT_FROM_EACH], cases[LEARNT_FROM_EACH:]


def learnt_cases(data: Path) -> list[str]:
    return [case.read_text() for corpus in CORPORA for case in real_cases(data, corpus)[0]]


def sentences(text: str) -> list[str]:
    """A rough split, many times quicker than preparation."""
    return re.split(r"\n|(?<=[a-z]\.) ", text)
