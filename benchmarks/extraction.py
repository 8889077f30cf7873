"""How well preparation finds the facts of whole ECtHR documents, and how little layout matters to it.

    python benchmarks/extraction.py --data DIR [--half work] [--cases 500] [--failures]

DIR holds ecthr/hudoc_documents.zip, ecthr/hudoc_metadata.csv.gz and ecthr/ECHR_Dataset.zip.
"""

import argparse
import csv
import gzip
import html
import json
import random
import re
import tempfile
import textwrap
import time
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, takewhile
from pathlib import Path, PurePosixPath

import decidendi
from decidendi.corpora.conclusion import parse_conclusion
from decidendi.courts.ecthr.articles import SUBSTANTIVE
from decidendi.courts.preparation import Prepared, prepare
from decidendi.documents.document import Document

# What the Court says in its reasoning and ruling. Preparation looks for none of these words.
LEAK = re.compile(
    r"has (?:accordingly|therefore) been (?:a|no) (?:violation|breach) of Article"
    r"|not manifestly ill.founded within the meaning of Article 35|must therefore be declared admissible"
    r"|default interest (?:rate )?should be based|respondent State is to pay|[Tt]he Commission expressed the"
    r"|Deputy Registrar President"
)
# The 2019 corpus counts the Commission's opinion among the facts, and a first judgment's findings too.
OPINION = re.compile(r"In its report.{0,200}Commission.{0,100}opinion")
NO_FACTS = re.compile(r"\((?:ARTICLE 50|JUST SATISFACTION|REVISION|INTERPRETATION)\)", re.IGNORECASE)
HALVES = ("work", "held-out")
NUMBER = re.compile(r"^([0-9]{1,3})\.(?![0-9])", re.MULTILINE)
RULING = (
    "FOR THESE REASONS, THE COURT 1. Holds that there has been a violation of Article 6 of the Convention."
)
REASONING = "THE LAW\nI. ALLEGED VIOLATION OF ARTICLE 6\nThe Court finds that the hearing was unfair."

Checks = dict[str, dict[str, bool]]


def read(text: str) -> Prepared:
    return prepare(Document(text), "ecthr")


def letters(text: str) -> str:
    """Letters alone, since HUDOC's copies of one text differ in their spaces."""
    return re.sub(r"[\W\d_]+", "", text)


def whole_documents(path: Path, half: str) -> Iterator[tuple[str, str]]:
    """In each folder's sorted names, even places are the work half and odd places are held out."""
    with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as scratch:
        members = sorted(PurePosixPath(name) for name in archive.namelist() if not name.endswith("/"))
        for _, folder in groupby(members, key=lambda member: member.parent):
            for member in list(folder)[HALVES.index(half) :: 2]:
                if member.suffix == ".json":
                    yield member.name, json.loads(archive.read(str(member)))["full_text"] or ""
                elif member.suffix == ".docx":
                    yield member.name, decidendi.read(archive.extract(str(member), scratch)).text
                elif member.name.startswith(("standard", "commission")):
                    yield member.name, archive.read(str(member)).decode()


def is_whole(text: str, kept: str, paragraphs: list[str]) -> bool:
    """Whether 99% of the 2019 corpus's facts are kept, of those that this copy of the document has."""
    text, kept = letters(html.unescape(text)), letters(kept)
    facts = [letters(part) for part in takewhile(lambda part: not OPINION.search(part), paragraphs)]
    facts = [part for part in facts if part[-40:] in text]
    return sum(len(part) for part in facts if part[-40:] in kept) >= 0.99 * sum(map(len, facts))


def check_documents(data: Path, corpus: zipfile.ZipFile, half: str) -> Checks:
    with gzip.open(data / "hudoc_metadata.csv.gz", "rt", encoding="utf-8") as file:
        metadata = {row["itemid"]: row for row in csv.DictReader(file)}
    titled = {row["docname"]: item for item, row in metadata.items() if row["doctype"] == "HEJUD"}
    members = {PurePosixPath(member).stem: member for member in corpus.namelist()}
    checks: Checks = defaultdict(dict)
    for name, text in whole_documents(data / "hudoc_documents.zip", half):
        item = next(iter(re.findall(r"00\d-\d+", name)), None) or titled.get(PurePosixPath(name).stem, "")
        row = metadata.get(item, {})
        # The metadata lacks the oldest judgments, and some that come as DOCX.
        doctype = row.get("doctype", "HEJUD" if re.search(r"^standard.*ENG|docx$", name) else "")
        if not text or doctype not in ("HEJUD", "HEDEC"):
            continue
        kind = "judgments" if doctype == "HEJUD" else "decisions"
        case = json.loads(corpus.read(members[item])) if item in members else {}
        prepared = prepare(Document(text), "ecthr", keep_numbers=True)
        kept = " ".join(prepared.sentences)
        has_facts = not NO_FACTS.search(row.get("docname") or case.get("DOCNAME", ""))
        good = (bool(kept) or not has_facts) and not LEAK.search(kept)
        checks[f"{kind}: facts kept, no reasoning or ruling"][name] = good
        if case and has_facts:
            whole = checks[f"{kind}: 99% of the 2019 facts kept"][name] = is_whole(text, kept, case["TEXT"])
            good = good and whole
        checks[f"{kind}: facts both clean and whole"][name] = good
        conclusion = parse_conclusion(row.get("conclusion") or case.get("CONCLUSION", ""))
        stated = prepared.stated
        if conclusion.violated or conclusion.not_violated:
            outcome = "violation" if conclusion.violated else "no violation"
            checks[f"{kind}: outcome"][name] = stated.get("outcome") == outcome
            violated = conclusion.violated & SUBSTANTIVE
            checks[f"{kind}: violated articles, all exact"][name] = (
                set(stated.get("violated", ())) == violated
            )
        elif conclusion.decision in ("inadmissible", "struck out"):
            checks[f"{kind}: inadmissible or struck out"][name] = stated.get("outcome") == conclusion.decision
    return checks


def check_layouts(cases: dict[str, str]) -> tuple[Checks, dict[str, float]]:
    """Whether each change leaves the words read the same, and by what share it changes their count."""
    checks: Checks = defaultdict(dict)
    drift: dict[str, float] = defaultdict(float)
    total = 0
    for name, text in cases.items():
        prepared = read(text)
        words = prepared.text.split()
        total += len(words)
        checks["bare facts lose nothing"][name] = all(
            cut.reason == "paragraph number" for cut in prepared.removed
        )
        shift = random.Random(name).randrange(1, 9000)
        wrapped = (
            textwrap.fill(line, 72, break_on_hyphens=False, break_long_words=False)
            for line in text.split("\n")
        )
        changes = {
            "renumbered": NUMBER.sub(lambda match, shift=shift: f"{int(match[1]) + shift}.", text),
            "numbers deleted": NUMBER.sub("", text),
            "wrapped at 72 columns": "\r\n".join(wrapped),
            "joined into one line": text.replace("\n", " "),
            "reasoning appended": f"{text}\n{REASONING}",
            "ruling run on": f"{text} {RULING}",
        }
        for change, changed in changes.items():
            others = read(changed).text.split()
            checks[change][name] = others == words
            drift[change] += abs(len(others) - len(words))
    return checks, {change: count / total for change, count in drift.items()}


def report(title: str, checks: Checks, failures: bool) -> None:
    print(title)
    for check, results in sorted(checks.items()):
        passed = sum(results.values())
        print(f"  {check:48} {passed:5} of {len(results):<5} {passed / len(results):.1%}")
        if failures and passed < len(results):
            print("   ", *[name for name, result in results.items() if not result][:12])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--half", choices=HALVES, help="score one half alone: change rules on `work` only")
    parser.add_argument("--cases", type=int, default=500, help="how many train cases to sample")
    parser.add_argument("--failures", action="store_true", help="name the documents that fail")
    arguments = parser.parse_args()
    data = arguments.data / "ecthr"
    with zipfile.ZipFile(data / "ECHR_Dataset.zip") as corpus:
        for half in [arguments.half] if arguments.half else HALVES:
            checks = check_documents(data, corpus, half)
            report(f"Whole English documents, {half} half", checks, arguments.failures)
        if not arguments.cases:
            return
        train = sorted(name for name in corpus.namelist() if "EN_train/" in name and name.endswith(".json"))
        sample = random.Random(1).sample(train, min(arguments.cases, len(train)))
        cases = {
            PurePosixPath(name).stem: "\n".join(json.loads(corpus.read(name))["TEXT"]) for name in sample
        }

    started = time.process_time()
    for text in cases.values():
        read(text)
    speed = sum(map(len, cases.values())) / (time.process_time() - started)
    checks, drift = check_layouts(cases)
    report("Facts of the 2019 train split: the words read are the same", checks, arguments.failures)
    print(f"Largest change in the count of words read: {max(drift.values()):.4%}")
    print(f"Characters a second, on one core: {speed:,.0f}")


if __name__ == "__main__":
    main()
