"""Time the command from a cold start and over an archive, kill it half way, and weigh training's memory.

python benchmarks/scale.py --data DIR [--documents 100000] [--words 300] [--cases 2000] [--only PART ...]

Run it on an idle Linux machine. Memory is the peak of all the command's processes together, in which a page
that they share counts once (PSS).
"""

import argparse
import compileall
import filecmp
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import psutil

import decidendi
from decidendi.corpora.corpus import Corpus
from decidendi.corpora.options import CorpusOptions
from decidendi.runtime import tokens
from decidendi.runtime.devices import core_count

COMMAND = str(Path(sys.executable).with_name("decidendi"))
EXAMPLE = Path(__file__).parents[1] / "examples" / "detention.txt"
PARTS = ["start", "archive", "tokens", "ray", "training"]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    cores: float
    """How many were busy, on average."""

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:,.0f} MB, {self.cores:.1f} cores busy"


def run(*arguments: object, kill_after: float | None = None) -> Run:
    start, peak, spent = time.perf_counter(), 0, {}
    child = psutil.Popen([COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while child.poll() is None:
        with suppress(psutil.Error):
            family = [child, *child.children(recursive=True)]
            peak = max(peak, sum(one.memory_full_info().pss for one in family))
            spent |= {one: sum(one.cpu_times()[:2]) for one in family}
        if kill_after and time.perf_counter() - start >= kill_after:
            child.kill()
        with suppress(psutil.TimeoutExpired):
            child.wait(0.2)
    seconds = time.perf_counter() - start
    if kill_after:
        if child.returncode == 0:
            sys.exit("the run ended before it could be killed: give more documents")
        print(f"  processes alive 5 s after the kill: {len(psutil.wait_procs(list(spent), 5)[1])}")
    elif child.returncode:
        sys.exit(f"decidendi {arguments[0]} failed")
    return Run(seconds, peak / 1e6, sum(spent.values()) / seconds)


def compile_package() -> None:
    """An installed package has its bytecode. Without any, each start would compile the source again."""
    compileall.compile_dir(Path(decidendi.__file__).parent, quiet=1)


def published_corpus(data: Path) -> Corpus:
    return decidendi.load_corpus(data / "ecthr" / "ECHR_Dataset.zip", CorpusOptions(task="published"))


def call(*arguments: object) -> None:
    subprocess.run([COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)


def write_table(path: Path, rows: Iterable[dict[str, str]]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def pieces(corpus: Corpus, words: int) -> Iterator[dict[str, str]]:
    """The corpus's cases, cut into whole paragraphs of at least `words` words, again and again."""
    for case in cycle(corpus.cases):
        lines, count = [], 0
        for line in case.read_text().splitlines():
            lines.append(line)
            if (count := count + len(line.split())) >= words:
                yield {"text": "\n".join(lines), "label": str(case.labels.get("outcome"))}
                lines, count = [], 0


def cold_start(repeats: int) -> None:
    for arguments in (["--help"], ["predict", EXAMPLE], ["explain", EXAMPLE]):
        times = []
        for _ in range(repeats):
            start = time.perf_counter()
            call(*arguments)
            times.append(time.perf_counter() - start)
        print(f"decidendi {arguments[0]}: {statistics.median(times):.2f} s, the median of {repeats}")


def archive(corpus: Corpus, documents: int, words: int, workers: int, folder: Path) -> None:
    predict = partial(run, "predict", f"--workers={workers}")
    for count in (documents // 10, documents):
        table = write_table(folder / "short.jsonl", islice(pieces(corpus, words), count))
        whole = predict(table, "--out", folder / "whole.jsonl")
        size = f"{count:,} documents, {table.stat().st_size / 1e6:,.0f} MB"
        print(f"{size}: {count / whole.seconds:,.0f} a second, {whole}")
    predict(table, "--out", folder / "resumed.jsonl", kill_after=whole.seconds / 2)
    rest = predict(table, "--out", folder / "resumed.jsonl")
    same = filecmp.cmp(folder / "whole.jsonl", folder / "resumed.jsonl", shallow=False)
    print(f"  killed half way, the rest took {rest}; the file is {'the same' if same else 'DIFFERENT'}")


def whole_cases(corpus: Corpus, cases: int, folder: Path, ray: bool) -> None:
    chosen = corpus.cases[:: max(1, len(corpus.cases) // cases)][:cases]
    table = write_table(folder / "cases.jsonl", ({"text": case.read_text()} for case in chosen))
    predictor = decidendi.load("ecthr").predictor
    words = tokens.WordTokenizer(predictor.folder / tokens.FILE)
    read = sum(int(words.tokens(predictor.prepare(case.document).sentences).lengths.sum()) for case in chosen)
    print(f"{len(chosen):,} whole cases, of which the model reads {read:,} tokens:")
    ways = [["predict", "--workers=1"], ["predict"], ["explain"], ["extract", "--court=ecthr"]]
    for way in [["predict", "--engine=ray"]] if ray else ways:
        one = run(*way, table, "--out", folder / "answers.jsonl")
        rates = f"{read / one.seconds:,.0f} tokens and {len(chosen) / one.seconds:,.0f} cases a second"
        print(f"  {' '.join(way)}: {rates}, {one}")


def training(corpus: Corpus, megabytes: int, folder: Path) -> None:
    """Real facts, then a megabyte of idle reasoning, which is stored and set aside and costs little time."""
    (folder / "brief.toml").write_text("[settings]\nepochs = 1\nlinear_steps = 3\n", encoding="utf-8")
    reasoning = "The Court has weighed all that was said before it, and sees no reason to differ.\n" * 12_000
    rows = list(islice(pieces(corpus, 300), megabytes * 10**6 // len(reasoning)))
    judgments = (row | {"text": f"{row['text']}\nTHE LAW\n{reasoning}"} for row in rows)
    table = write_table(folder / "corpus.jsonl", judgments)
    one = run("train", table, "--court=ecthr", "--out", folder / "model", "--config", folder / "brief.toml")
    size, facts = table.stat().st_size / 1e6, sum(len(row["text"]) for row in rows) / 1e6
    print(f"training scan on {len(rows):,} cases, {size:,.0f} MB with {facts:.0f} MB of facts: {one}")
    print(f"  the corpus is {size / one.megabytes:.1f} times the peak memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds ecthr/")
    parser.add_argument("--documents", type=int, default=100_000, help="short documents in the archive")
    parser.add_argument("--words", type=int, default=300, help="the fewest words in each of them")
    parser.add_argument("--workers", type=int, default=core_count(), help="for the archive")
    parser.add_argument("--cases", type=int, default=2000, help="whole cases, for tokens a second")
    parser.add_argument("--repeats", type=int, default=7, help="cold starts")
    parser.add_argument("--corpus-megabytes", type=int, default=1200, help="for training")
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS[:3], help="by default the first three"
    )
    arguments = parser.parse_args()

    compile_package()
    print(f"{core_count()} cores")
    if "start" in arguments.only:
        cold_start(arguments.repeats)
    if arguments.only == ["start"]:
        return
    corpus = published_corpus(arguments.data)
    with tempfile.TemporaryDirectory() as scratch:
        if "archive" in arguments.only:
            archive(corpus, arguments.documents, arguments.words, arguments.workers, Path(scratch))
        for part in ("tokens", "ray"):
            if part in arguments.only:
                whole_cases(corpus, arguments.cases, Path(scratch), ray=part == "ray")
        if "training" in arguments.only:
            training(corpus, arguments.corpus_megabytes, Path(scratch))


if __name__ == "__main__":
    main()
