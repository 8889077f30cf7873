"""What must not move the ECtHR model's figures, and what must.

    python benchmarks/steadiness.py --data DIR [--model ecthr] [--split test] [--cases N]

DIR holds ecthr/ECHR_Dataset.zip.
"""

import argparse
import random
import re
from pathlib import Path

import numpy as np

import decidendi

OPENINGS = (
    "The applicant, Mr Ivo Marek, is a Polish national who was born in 1961 and lives in Radom. He was "
    "represented before the Court by Ms A. Lind, a lawyer practising in Warsaw. The Polish Government (“the "
    "Government”) were represented by their Agent, Mr J. Orlov, of the Ministry of Foreign Affairs.\n"
    "The facts of the case, as submitted by the parties, may be summarised as follows.\n",
    "The applicant is a Turkish national. She is represented before the Court by Mr K. Demir, a lawyer "
    "practising in Izmir. The Government are represented by their Agent.\n"
    "The facts may be summarised as follows.\n",
)
RULING = (
    "\nFOR THESE REASONS, THE COURT, UNANIMOUSLY,\n1. Declares the application admissible;\n"
    "2. Holds that there has been no violation of Article 6 of the Convention."
)
NUMBER = re.compile(r"^([0-9]{1,3})\.(?![0-9])", re.MULTILINE)


def every_probability(model: decidendi.Model, texts: list[str]) -> np.ndarray:
    """[cases, labels]. The outcome comes first."""
    records = (prediction.to_record() for prediction in model.predict(texts, answer_all=True))
    return np.array(
        [[p for t in r["targets"].values() for p in t["probabilities"].values()] for r in records]
    )


def report_changes(model: decidendi.Model, texts: list[str]) -> None:
    changes = {
        "a usual opening put first": [OPENINGS[n % 2] + text for n, text in enumerate(texts)],
        "paragraphs renumbered": [NUMBER.sub(lambda found: f"{int(found[1]) + 37}.", text) for text in texts],
        "a ruling added": [text + RULING for text in texts],
        "paragraph breaks removed": [text.replace("\n", " ") for text in texts],
    }
    before = every_probability(model, texts)
    print(f"{'':28} outcome, mean   any probability, most   cases that move by 0.01")
    for change, changed in changes.items():
        moves = np.abs(every_probability(model, changed) - before)
        print(f"{change:28} {moves[:, 0].mean():13.4f} {moves.max():23.4f} {(moves.max(1) >= 0.01).sum():25}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="ecthr")
    parser.add_argument("--split", default="test")
    parser.add_argument("--cases", type=int, help="a random sample of this many; by default all")
    arguments = parser.parse_args()
    model = decidendi.load(arguments.model)
    cases = decidendi.load_corpus(arguments.data / "ecthr" / "ECHR_Dataset.zip").split(arguments.split)
    cases = [case for case in cases if "outcome" in case.labels]
    cases = random.Random(0).sample(cases, arguments.cases or len(cases))
    print(f"{len(cases):,} judgments of the {arguments.split} split")
    report_changes(model, [case.read_text() for case in cases])

    chamber = model.predict(case.document for case in cases if case.metadata["branch"] != "COMMITTEE")
    answered = np.mean([isinstance(one.targets["outcome"], decidendi.Answer) for one in chamber])
    print(f"Chamber and Grand Chamber cases that get a probability of a violation: {answered:.1%}")


if __name__ == "__main__":
    main()
