"""How well preparation finds the disposal of an Indian judgment, and reads the outcome from it.

    python benchmarks/india_extraction.py --data DIR [--failures]

DIR holds india/raw_judgments.zip and india/sci_outcomes.csv.gz. The rules were written on the files at even
places in each folder's sorted list; those at odd places were held out. One form of words, that of 580.pdf,
was added after they had been scored.

`india_disposals.csv` is model-labelled from the PDFs' endings, those held out before the rules were run on
them. It gives each outcome, empty where unclear, and a few words of the first closing sentence that says what
becomes of the case or of the order under appeal. The texts are checked against the corpus's labels and cuts.
"""

import argparse
import csv
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from decidendi.corpora.corpus import Case
from decidendi.corpora.loading import load_corpus
from decidendi.courts.india.sections import find_sections
from decidendi.documents.reading import read_bytes
from decidendi.errors import DecidendiError

GOLD = Path(__file__).with_name("india_disposals.csv")
MOST_REASONING_LOST = 2000
FRONT = ("title", "headnote", "title and counsel")

Checks = Iterator[tuple[str, bool]]


def read(text: str) -> tuple[int, int, str]:
    """Where the text that is kept starts and ends, and the outcome."""
    sections = find_sections(text)
    start = max((span.end for span in sections.removed if span.reason in FRONT), default=0)
    end = min((span.start for span in sections.removed if span.reason == "disposal"), default=len(text))
    return start, end, str(sections.stated.get("outcome", ""))


def locate(words: str, text: str) -> list[int]:
    return [found.start() for found in re.finditer(r"\s+".join(map(re.escape, words.split())), text)]


def check_pdf(text: str, gold: dict[str, str]) -> Checks:
    start, end, outcome = read(text)
    anchor = locate(gold["anchor"], text)[0]
    yield "disposal removed", end <= anchor
    yield f"under {MOST_REASONING_LOST:,} characters before it removed", anchor - end < MOST_REASONING_LOST
    yield "title removed", locate("COURT OF INDIA", text.upper())[0] < start
    yield "outcome right", outcome == gold["outcome"]


def check_text(text: str, case: Case | None) -> Checks:
    start, end, outcome = read(text)
    yield "a disposal found", end < len(text)
    if end < len(text):
        yield "a title found with it", start > 0
    if case is not None:
        yield "outcome as in the corpus", outcome == case.labels["outcome"]
        if last := locate(" ".join(case.read_text().split()[-8:]), text):
            yield "all that the corpus keeps is kept", last[-1] < end


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--failures", action="store_true", help="name the files that fail each check")
    arguments = parser.parse_args()
    corpus = load_corpus(arguments.data / "india" / "sci_outcomes.csv.gz")
    cases = {case.id: case for case in corpus.cases}
    with GOLD.open(encoding="utf-8", newline="") as file:
        gold = {row["file"]: row for row in csv.DictReader(file)}

    results: dict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    with zipfile.ZipFile(arguments.data / "india" / "raw_judgments.zip") as archive:
        for suffix in (".pdf", ".txt"):
            for place, member in enumerate(sorted(m for m in archive.namelist() if m.endswith(suffix))):
                name = PurePosixPath(member).name
                [document] = read_bytes(archive.read(member), name)
                if isinstance(document, DecidendiError):
                    raise document
                text = document.text
                checks = check_pdf(text, gold[name]) if name in gold else check_text(text, cases.get(name))
                for check, passed in checks:
                    results[f"{suffix[1:]}, {'held out' if place % 2 else 'work half'}", check][name] = passed
    for case in corpus.split("train"):
        results["corpus, train", "nothing removed"][case.id] = not find_sections(case.read_text()).removed

    for (group, check), passes in sorted(results.items()):
        failures = [name for name, passed in passes.items() if not passed]
        count = f"{len(passes) - len(failures)}/{len(passes)}"
        print(f"{group:16}{check:44}{count:>10}", *(failures if arguments.failures else ()))


if __name__ == "__main__":
    main()
