"""Check the parser of HUDOC's `conclusion` field against HUDOC's own `violation` column.

python benchmarks/conclusions.py --data DIR [--examples N]
"""

import argparse
import csv
import gzip
from collections import Counter, defaultdict
from pathlib import Path

from decidendi.corpora.conclusion import Conclusion, cited_articles, parse_conclusion
from decidendi.corpora.echr2019 import METADATA_FILE


def compare(row: dict[str, str], parsed: Conclusion) -> set[str]:
    """The kinds of disagreement in one row."""
    column = cited_articles([row["violation"]])
    kinds = set()
    for article in parsed.violated - column:
        if article.startswith("P"):
            kinds.add("parser only: an article of a protocol")
        else:
            kinds.add("parser only: the column is empty" if not column else "parser only: other")
    for article in column - parsed.violated:
        if article in parsed.read_with:
            kinds.add("column only: the second article of 14+8 and the like")
        elif article in parsed.not_violated:
            kinds.add("column only: the conclusion says no violation")
        else:
            kinds.add(
                "column only: there is no conclusion" if not row["conclusion"] else "column only: other"
            )
    return kinds or {"agree"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, required=True, help=f"the folder that holds ecthr/{METADATA_FILE}"
    )
    parser.add_argument("--examples", type=int, default=0, help="rows to show of each kind of disagreement")
    arguments = parser.parse_args()
    with gzip.open(arguments.data / "ecthr" / METADATA_FILE, "rt", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))

    by_kind = defaultdict(list)
    decisions: Counter[str] = Counter()
    for row in rows:
        parsed = parse_conclusion(row["conclusion"])
        for kind in compare(row, parsed):
            by_kind[kind].append(row)
        if row["doctype"].endswith("DEC"):
            decisions[parsed.decision or ("unread" if row["conclusion"] else "no conclusion")] += 1

    print(f"{len(rows):7,} rows; a row can disagree in several ways")
    for kind, members in sorted(by_kind.items()):
        print(f"{len(members):7,} {kind}")
        for row in members[: 0 if kind == "agree" else arguments.examples]:
            print(f"          {row['itemid']} [{row['violation']}] {row['conclusion']}")
    print(f"{decisions.total():7,} decisions")
    for kind, count in decisions.most_common():
        print(f"{count:7,} {kind}")


if __name__ == "__main__":
    main()
