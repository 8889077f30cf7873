"""Time each kind of work through the library, the command and the API, on one case and on many.

python benchmarks/timings.py --data DIR [--index DIR] [--only PART ...] [--words 500000] [--cases 10000]

Run it on an idle machine. It prints Markdown. The exit status is 1 if a ratio is over its limit.
"""

import argparse
import csv
import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

import openpyxl
import pyarrow
import pyarrow.parquet
from formats import STYLES, as_docx, as_html, as_pdfs
from load import post, serving
from scale import call, compile_package, pieces, published_corpus, write_table

import decidendi
from decidendi.explain.similar import Index, build_index
from decidendi.runtime.devices import core_count

DOCUMENTS, TABLES = ["txt", "html", "docx", "pdf"], ["jsonl", "csv", "xlsx", "parquet"]
WORKS = ["extract", "predict", "explain", "similar", "evaluate", "audit"]
MOST_FOR_TEN_TIMES, MOST_FOR_EXPLAINING = 12, 3
SHORT_WORDS = 300
SAMPLE = 20
"""The slowest work is timed on one in so many of the many cases."""
DISTINCT_PDFS = 100
EXCEL_CELL = 32_767

Rows = list[dict[str, str]]


@dataclass(frozen=True)
class Input:
    title: str
    rows: Rows
    path: Path | None = None
    """None where the format cannot hold these cases."""

    @property
    def texts(self) -> list[str]:
        return [row["text"] for row in self.rows]


Work = Callable[[Input], object]


def joined(rows: Iterable[dict[str, str]], words: int) -> Input:
    """One case of about so many words, made of the pieces that have no heading which could end the facts."""
    texts, count = [], 0
    for text in (row["text"] for row in rows):
        if count >= words:
            break
        if all(span.reason == "paragraph number" for span in decidendi.extract(text, "ecthr").removed):
            texts.append(text)
            count += len(text.split())
    case = "\n".join(texts)
    if len(decidendi.extract(case, "ecthr").text) < 0.9 * len(case):
        sys.exit("much of the long case is set aside, so its timings would flatter")
    return Input(f"{words:,} words", [{"text": case, "label": "violation"}])


def saved(given: Input, suffix: str, folder: Path, chromium: str) -> Input:
    """As one table, or as a folder with a file for each case."""
    path = Path(tempfile.mkdtemp(dir=folder))
    if suffix in DOCUMENTS:
        for number, data in enumerate(as_files(given.texts, suffix, chromium)):
            (path / f"{number}.{suffix}").write_bytes(data)
        return replace(given, path=path)
    path, grid = path / f"cases.{suffix}", [list(given.rows[0]), *(list(row.values()) for row in given.rows)]
    if suffix == "jsonl":
        write_table(path, given.rows)
    elif suffix == "parquet":
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(given.rows), path)
    elif suffix == "csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(grid)
    elif max(map(len, given.texts)) <= EXCEL_CELL:
        workbook = openpyxl.Workbook()
        for cells in grid:
            workbook.active.append(cells)
        workbook.save(path)
    else:
        return given
    return replace(given, path=path)


def as_files(texts: list[str], suffix: str, chromium: str) -> Iterable[bytes]:
    cases = [text.splitlines() for text in texts]
    if suffix == "pdf":
        return islice(cycle(as_pdfs(cases[:DISTINCT_PDFS], STYLES["PDF, justified"], chromium)), len(cases))
    if suffix == "docx":
        return map(as_docx, cases)
    return (text.encode() for text in (map(as_html, cases) if suffix == "html" else texts))


def seconds(work: Work, given: Input, fewest: int = 1) -> float | None:
    """The quickest of up to five runs, which stop once they have taken half a second in all."""
    times: list[float] = []
    while given.path and (len(times) < fewest or (len(times) < 5 and sum(times) < 0.5)):
        start = time.perf_counter()
        work(given)
        times.append(time.perf_counter() - start)
    return min(times, default=None)


def read_in_library(given: Input) -> None:
    read = sum(isinstance(one, decidendi.Document) for one in decidendi.read_inputs(given.path))
    assert read == len(given.rows)


def read_in_api(address: str, given: Input) -> None:
    paths = given.path.iterdir() if given.path.is_dir() else [given.path]
    answers = ask(address, ((f"/api/read?name={path.name}", path.read_bytes()) for path in paths))
    assert sum(len(answer["documents"]) for answer in answers) == len(given.rows)


def answer_in_api(address: str, work: str, given: Input) -> None:
    ask(address, ((f"/api/{work}", {"text": text}) for text in given.texts))


def ask(address: str, requests: Iterable[tuple[str, object]]) -> list[dict]:
    """One after the other, on one connection."""
    with closing(HTTPConnection(address)) as connection:
        answers = [post(connection, path, body) for path, body in requests]
    assert {status for status, _ in answers} == {200}
    return [json.loads(answer) for _, answer in answers]


def in_command(work: str, index: Path, given: Input) -> None:
    options = {"extract": ["--court=ecthr"], "similar": ["--index", index]}.get(work, [])
    call(work, given.path, *options, "--format", "json" if work in ("evaluate", "audit") else "jsonl")


def in_library(model: decidendi.Model, index: Index) -> dict[str, Work]:
    return {
        "extract": lambda given: [decidendi.extract(text, "ecthr") for text in given.texts],
        "predict": lambda given: model.predict(given.texts),
        "explain": lambda given: model.explain(given.texts),
        "similar": lambda given: [index.search(text) for text in given.texts],
        "evaluate": lambda given: decidendi.evaluate(model, given.path),
        "audit": lambda given: decidendi.audit(given.path),
    }


def print_row(cells: Iterable[str], *, header: bool = False) -> None:
    cells = list(cells)
    print("\n" * header + f"| {' | '.join(cells)} |" + ("\n|" + " --- |" * len(cells)) * header, flush=True)


def shown(spent: float | None) -> str:
    if spent is None:
        return "n/a"
    if spent < 1:
        return f"{1000 * spent:.{1 if spent < 0.01 else 0}f} ms"
    return f"{spent:.{1 if spent < 100 else 0}f} s"


class Matrix:
    """Prints each row as it is timed, and keeps the ratios that are over their limit."""

    def __init__(self, inputs: list[Input], save: Callable[[Input, str], Input], hurry_at: float) -> None:
        self.inputs, self.save, self.hurry_at = inputs, save, hurry_at
        self.times: dict[tuple[str, str], list[float | None]] = {}
        self.over: list[str] = []

    def header(self, first: str) -> None:
        print_row([first, "through", *(one.title for one in self.inputs), "ten times the words"], header=True)

    def rows(self, name: str, suffix: str, ways: dict[str, Work], sampled: Iterable[str]) -> None:
        *singles, many = self.inputs
        singles, sampled = [self.save(one, suffix) for one in singles], set(sampled)
        whole = None if sampled >= set(ways) else self.save(many, suffix)
        sample = self.save(replace(many, rows=many.rows[::SAMPLE]), suffix)
        for way, work in ways.items():
            last = sample if way in sampled or time.monotonic() > self.hurry_at else whole
            # A process that stays has met the words by its second run: so it must have at every length.
            fewest = 2 if name in WORKS and way != "command" else 1
            times = [*(seconds(work, one, fewest) for one in singles), seconds(work, last)]
            if last is sample:
                # What one case takes holds the start, which is paid once.
                each = max(times[-1] - times[0], 0) / (len(sample.rows) - 1)
                times[-1] = times[0] + each * (len(many.rows) - 1)
            self.times[name, way] = times
            cells = [*map(shown, times[:-1]), shown(times[-1]) + "†" * (last is sample)]
            print_row([name, way, *cells, self.ratio(times[2], times[1], MOST_FOR_TEN_TIMES, name, way)])

    def explaining(self) -> None:
        print_row(["explanation over prediction", *(one.title for one in self.inputs)], header=True)
        for way in ("library", "command", "API"):
            pairs = zip(self.times["explain", way], self.times["predict", way], strict=True)
            print_row([way, *(self.ratio(*pair, MOST_FOR_EXPLAINING, "explain", way) for pair in pairs)])

    def ratio(self, slow: float | None, quick: float | None, limit: int, name: str, way: str) -> str:
        if slow is None or quick is None:
            return "n/a"
        if slow > limit * quick:
            self.over.append(f"{name} through the {way}: {slow / quick:.1f}, and the limit is {limit}")
        return f"{slow / quick:.1f}"


def inputs_of(stream: Iterator[dict[str, str]], words: int, cases: int) -> list[Input]:
    many = Input(f"{cases:,} cases", list(islice(stream, cases)))
    short = min(many.rows, key=lambda row: abs(len(row["text"].split()) - 400))
    mean = sum(len(text.split()) for text in many.texts) / cases
    print(
        f"{core_count()} cores. The {cases:,} cases are pieces of ECtHR cases, {mean:.0f} words on average, "
        f"and the short case has {len(short['text'].split())}. A long case is such pieces, joined.\n"
        f"† Timed on one case in {SAMPLE}, and multiplied up."
    )
    return [Input("a short case", [short]), joined(stream, words // 10), joined(stream, words), many]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parts = [*DOCUMENTS, *TABLES, *WORKS]
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds ecthr/")
    parser.add_argument(
        "--index", type=Path, help="for similar cases; by default one is built of dev's cases"
    )
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="by default all")
    parser.add_argument("--words", type=int, default=500_000, help="in the longest case")
    parser.add_argument("--cases", type=int, default=10_000, help="short cases at once")
    parser.add_argument("--chromium", default="chromium", help="prints the PDFs")
    parser.add_argument(
        "--minutes", type=float, default=7.25, help="after these, the many are always sampled"
    )
    arguments = parser.parse_args()
    hurry_at = time.monotonic() + 60 * arguments.minutes
    if arguments.cases < 2 * SAMPLE:
        parser.error(f"give at least {2 * SAMPLE} cases")
    compile_package()
    corpus, model = published_corpus(arguments.data), decidendi.load("ecthr")
    inputs = inputs_of(pieces(corpus, SHORT_WORDS), arguments.words, arguments.cases)

    with tempfile.TemporaryDirectory() as scratch:
        matrix = Matrix(inputs, partial(saved, folder=Path(scratch), chromium=arguments.chromium), hurry_at)
        folder, index = arguments.index or Path(scratch, "index"), None
        if "similar" in arguments.only:
            if not arguments.index:
                build_index(corpus, folder, model.predictor, ["dev"])
            index = Index.open(folder)
            print(f"The index holds {len(index):,} cases.")
        with serving("--model=ecthr", *([f"--index={folder}"] if index else [])) as (_, link):
            address = urlsplit(link).netloc
            if suffixes := [one for one in arguments.only if one not in WORKS]:
                matrix.header("reading")
            for suffix in suffixes:
                ways = {
                    "library": read_in_library,
                    "command (`extract`)": partial(in_command, "extract", folder),
                    "API": partial(read_in_api, address),
                }
                matrix.rows(suffix, suffix, ways, sampled=ways if suffix == "pdf" else ["API"])
            if works := [one for one in arguments.only if one in WORKS]:
                matrix.header("work")
            for work in works:
                ways = {
                    "library": in_library(model, index)[work],
                    "command": partial(in_command, work, folder),
                }
                if work in ("predict", "explain", "similar"):
                    ways["API"] = partial(answer_in_api, address, work)
                matrix.rows(work, "jsonl", ways, sampled=ways if work == "similar" else ["API"])
    if {"predict", "explain"} <= set(works):
        matrix.explaining()
    print(
        "\n" + "\n".join(f"Over: {one}." for one in matrix.over)
        if matrix.over
        else "\nEvery ratio is within its limit."
    )
    sys.exit(bool(matrix.over))


if __name__ == "__main__":
    main()
