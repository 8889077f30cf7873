"""Time the audit of the 2019 ECHR corpus, and audit it again with its labels shuffled.

python benchmarks/audit.py --data DIR [--shuffles N]
"""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path

import decidendi
from decidendi.corpora.options import CorpusOptions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds ecthr/")
    parser.add_argument("--shuffles", type=int, default=1)
    arguments = parser.parse_args()

    wall, cpu = time.perf_counter(), time.process_time()
    corpus = decidendi.load_corpus(
        arguments.data / "ecthr" / "ECHR_Dataset.zip", CorpusOptions(task="published")
    )
    audit = decidendi.audit(corpus)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{audit.cases:,} cases in {wall:.0f} s ({cpu:.0f} s of CPU)")
    for finding in audit.findings:
        print(f"{finding.kind}: {finding.summary}")

    for seed in range(arguments.shuffles):
        labels = random.Random(seed).sample([case.gold for case in corpus.cases], len(corpus.cases))
        cases = tuple(replace(case, published=gold) for case, gold in zip(corpus.cases, labels, strict=True))
        shuffled = decidendi.audit(replace(corpus, cases=cases))
        flagged = sum(finding.kind == "shortcut" for finding in shuffled.findings)
        print(f"shuffle {seed}: {flagged} shortcuts, highest AUC {max(t.auc for t in shuffled.trials):.3f}")


if __name__ == "__main__":
    main()
