"""Whether similar cases share a query's articles at issue, against BM25.

    python benchmarks/similar.py --data DIR [--model ecthr|none] [--split test] [--cases N] [--index DIR]

DIR holds ecthr/ECHR_Dataset.zip and ecthr/hudoc_metadata.csv.gz. Test queries search train and dev;
dev queries search train, and flatter a model that has learnt from dev. BM25 is from the bm25s package.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import bm25s
import numpy as np

import decidendi
from decidendi.courts.preparation import prepare
from decidendi.evaluation.resampling import mean_interval
from decidendi.explain.similar import Decided, Index, build_index

TOP = 5
INDEXED = {"test": ("train", "dev"), "dev": ("train",)}


def words(texts: list[str]) -> list[list[str]]:
    return bm25s.tokenize(texts, stopwords="en", return_ids=False, show_progress=False)


def bm25_rankings(index: Index, queries: list[str]) -> dict[str, list[list[Decided]]]:
    """Over the same prepared text. A whole case repeats its words, and BM25 is known in both readings."""
    retriever = bm25s.BM25()
    texts = ["\n".join(index.sentences(row)[0]) for row in range(len(index))]
    retriever.index(bm25s.tokenize(texts, stopwords="en", show_progress=False), show_progress=False)
    repeated = words(queries)
    readings = {"BM25": repeated, "BM25, each query word once": [sorted(set(query)) for query in repeated]}
    return {
        name: [
            [index.cases[row] for row in rows]
            for rows in retriever.retrieve(tokens, k=TOP, show_progress=False, backend_selection="numpy")[0]
        ]
        for name, tokens in readings.items()
    }


def jaccard(some: tuple[str, ...], others: tuple[str, ...]) -> float:
    return len({*some} & {*others}) / len({*some, *others})


def with_interval(values: np.ndarray) -> str:
    low, high = mean_interval(values)
    return f"{values.mean():.3f} ({low:.3f} to {high:.3f})"


def report(queries: list[Decided], rankings: dict[str, list[list[Decided]]]) -> None:
    print(f"{'':28} {'Jaccard of articles':26} {'ours less this':26} same state")
    ours = None
    for name, found in rankings.items():
        pairs = list(zip(queries, found, strict=True))
        shared = np.array([sum(jaccard(q.at_issue, c.at_issue) for c in cases) / TOP for q, cases in pairs])
        state = np.mean([sum(q.states == c.states for c in cases) / TOP for q, cases in pairs])
        lead = "" if ours is None else with_interval(ours - shared)
        ours = shared if ours is None else ours
        print(f"{name:28} {with_interval(shared):26} {lead:26} {state:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="ecthr", help="none indexes without a model")
    parser.add_argument("--split", default="test", choices=INDEXED)
    parser.add_argument("--cases", type=int, help="a seeded sample of this many queries; by default all")
    parser.add_argument("--index", type=Path, help="keep the index here")
    arguments = parser.parse_args()
    corpus = decidendi.load_corpus(arguments.data / "ecthr" / "ECHR_Dataset.zip")
    predictor = None if arguments.model == "none" else decidendi.load(arguments.model).predictor
    cases = [case for case in corpus.split(arguments.split) if {"at_issue", "outcome"} <= set(case.labels)]
    cases = random.Random(0).sample(cases, arguments.cases or len(cases))

    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.index or Path(scratch, "index")
        start = time.process_time()
        index = build_index(corpus, folder, predictor, INDEXED[arguments.split])
        size = sum(path.stat().st_size for path in folder.rglob("*")) / 1e6
        print(f"{len(index):,} cases indexed in {time.process_time() - start:.0f} s of CPU, {size:.0f} MB")

        found, times = [], []
        for document in (case.document for case in cases):
            start = np.array([time.perf_counter(), time.process_time()])
            found.append([one.case for one in index.search(document, TOP)])
            times.append(1000 * (np.array([time.perf_counter(), time.process_time()]) - start))
        print(f"{len(cases):,} judgments of the {arguments.split} split as queries")
        for clock, spent in zip(("wall-clock", "CPU"), np.transpose(times), strict=True):
            median, p95, p99 = np.percentile(spent, [50, 95, 99])
            print(f"{clock} ms a query: median {median:.0f}, 95% {p95:.0f}, 99% {p99:.0f}")

        baselines = bm25_rankings(index, [prepare(case.document, corpus.court).text for case in cases])
        report([Decided.of(case, {}) for case in cases], {"decidendi": found, **baselines})


if __name__ == "__main__":
    main()
