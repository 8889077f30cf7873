"""A model on English judgments later than the 2019 corpus, beside a constant answer.

python benchmarks/later_years.py --data DIR [--model M]
"""

import argparse
import json
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import numpy as np

import decidendi
from decidendi.corpora import echr2019
from decidendi.corpora.archive import Archive
from decidendi.corpora.building.build import build_corpus
from decidendi.corpora.corpus import Corpus
from decidendi.evaluation.resampling import FEWEST_CASES
from decidendi.evaluation.scored import Scored
from decidendi.render import report_view as view
from decidendi.render.console import open_console, plain
from decidendi.render.grids import Grid, figure

LAST_YEAR = 2018


def later_judgments(folder: Path) -> Corpus:
    known = {PurePosixPath(name).stem for name in echr2019.members(Archive(folder / "ECHR_Dataset.zip"))}
    archive = Archive(folder / "hudoc_documents.zip")
    with TemporaryDirectory() as later:
        # Only the JSON files come with HUDOC's conclusion.
        for place, name in enumerate(name for name in archive.names() if name.endswith(".json")):
            fields = json.loads(content := archive.read(name))
            if int(fields["date"][:4]) > LAST_YEAR and fields["itemid"] not in known:
                Path(later, f"{place}.json").write_bytes(content)
        built = build_corpus([later], language="ENG")
    cases = tuple(case for case in built.corpus.cases if case.metadata["labelled_from"] == "conclusion")
    left_out = {reason: len(names) for reason, names in built.left_out.items()} | {
        "unreadable": len(built.errors),
        "no finding on the merits in the conclusion": len(built.corpus.cases) - len(cases),
    }
    for reason, count in left_out.items():
        print(f"Later documents left out, {reason}: {count}.", file=sys.stderr)
    return replace(built.corpus, cases=cases)


def by_article(scored: Scored) -> Grid:
    """For one article, the constant with the best F1 is to name it in every case."""
    always = replace(scored, predicted=np.ones_like(scored.predicted)).by_label()
    rows = [
        (
            label,
            str(found["support"]),
            figure(found["f1"], scored.f1_intervals.get(label)),
            figure(always[label]["f1"]),
        )
        for label, found in view.commonest_first(scored).items()
        if found["support"] >= FEWEST_CASES
    ]
    return Grid(("article", "cases", "F1", "F1 if always named"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds ecthr/")
    parser.add_argument("--model", default="ecthr")
    arguments = parser.parse_args()
    model = decidendi.load(arguments.model)
    report = decidendi.evaluate(model, later_judgments(arguments.data / "ecthr"), split="all")

    console = open_console(sys.stdout)
    years = [case.year for case in report.cases if case.year]
    outcomes = Counter(case.labels["outcome"] for case in report.cases)
    for line in (
        f"{len(report.cases)} judgments of {min(years)} to {max(years)}, mostly about Roma applicants. "
        f"{outcomes['violation']} find a violation, and {outcomes['no violation']} none.",
        *view.left_out(report),
        "The majority baseline is constant: it gives every case the commonest labels of these cases.",
        view.KEY,
    ):
        console.print(plain(line))
    for scored in report.targets.values():
        console.print()
        for line in (view.target_title(scored.target), *view.notes(scored)):
            console.print(plain(line))
        console.print(view.headline(scored))
        if scored.target.kind == "multi":
            console.print(by_article(scored))


if __name__ == "__main__":
    main()
