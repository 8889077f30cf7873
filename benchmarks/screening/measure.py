"""How often screening withholds texts that it should, and texts that it should not.

python benchmarks/screening/measure.py --data DIR [--cases N] [--learnt]
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path

import texts

import decidendi
from decidendi.runtime.screening import screen


def report(title: str, documents: Iterable[str]) -> None:
    causes = Counter(screen(texts.sentences(text)) for text in documents)
    found = ", ".join(f"{count} {cause[9:30]}" for cause, count in causes.most_common() if cause)
    print(f"{title:32} {causes.total() - causes[None]:4} of {causes.total():5} withheld  {found}")


def package_descriptions() -> list[str]:
    """The prose in the installed packages' own descriptions: long manuals that others wrote."""
    descriptions = (one.metadata.json.get("description", "") for one in distributions())
    prose = ("\n".join(re.findall(r"(?m)^[A-Za-z][\w ,.'-]{40,}$", str(text))) for text in descriptions)
    return [text for text in prose if len(text) > 300]


def report_cost(cases: list[decidendi.Document]) -> None:
    model = decidendi.load("ecthr")
    model.predict(cases[0])
    start = time.process_time()
    predictions = model.predict(cases, answer_all=True)
    middle = time.process_time()
    for prediction in predictions:
        screen(prediction.prepared.sentences)
    print(
        f"Screening takes {(time.process_time() - middle) / (middle - start):.1%} of a prediction's CPU time."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--cases", type=int, help="of each corpus; by default all that were not learnt from")
    parser.add_argument("--learnt", action="store_true", help="the fictional texts that were not held out")
    arguments = parser.parse_args()
    for kind, some in texts.fictional(held_out=not arguments.learnt).items():
        report(kind, some)
        report(f"{kind}, all joined, 50 times", ["\n".join(some * 50)])
    report("package descriptions", package_descriptions())
    for corpus in texts.CORPORA if arguments.data else ():
        cases = texts.real_cases(arguments.data, corpus)[1][: arguments.cases]
        report(corpus, (case.read_text() for case in cases))
        if corpus.startswith("ecthr"):
            report_cost([case.document for case in cases[:60]])


if __name__ == "__main__":
    main()
