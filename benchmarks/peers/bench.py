"""Time decidendi beside its peers, on the same cases, checkpoint, windows and threads, and print Markdown.

    make bench DATA=DIR [OPTIONS="--only predict train"]

Run it on an idle machine. Each entrant runs in its own process, the peers in their own environment. Loading
is not timed, and a warm-up comes first. `quality` and `merging` run only when they are named.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import asdict
from functools import cached_property
from itertools import islice
from pathlib import Path

import quality
import throughput
import torch
import transformers
from cases import Cases
from checkpoint import write_checkpoints
from entrant import OVERLAP, WINDOW, Result, Work
from tables import OURS, figure, find, rates, ratios, table

from decidendi.runtime.devices import DEVICES, choose_device, core_count
from decidendi.runtime.windows import WindowCutter

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PARTS = ["predict", "train", "explain", "light", "throughput", "quality", "merging"]
# Each entrant's file is run_NAME.py.
ENTRANTS = {
    "predict": [OURS, "simpletransformers", "belt", "transformers", "onnx"],
    "train": [OURS, "simpletransformers", "belt", "transformers"],
    "explain": [OURS, "captum"],
    "light": [OURS, "sklearn"],
}
ALL_KINDS = ["defaults", "tuned", "frozen"]
_EXAMPLES = 200


class Bench:
    """Each part is a method that gives its paragraphs, and adds its rows to `summary`."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self._options, self._folder = options, folder
        self._device, self._cases = choose_device(options.device), Cases(options.data, options.encoder)
        self._texts = self._cases.near(options.words, options.cases)
        self.summary: list[list[str]] = []

    def predict(self) -> Iterator[str]:
        results, tokens = self._predicted, self._cases.tokens(self._texts)
        yield f"### Prediction\n\n{len(self._texts)} cases, {tokens:,} tokens."
        exact = find(results, OURS, "tuned") or find(results, "transformers loop", "defaults")
        yield rates(results, "tokens a second", lambda seconds: tokens / seconds, exact)
        self.summary += ratios("prediction", _ours(results), results, ALL_KINDS)

    def train(self) -> Iterator[str]:
        texts = self._texts[: max(1, len(self._texts) // 3)]
        results, tokens = self._race("train", texts), self._cases.tokens(texts)
        yield f"### Training\n\nOn {tokens:,} tokens. The rate counts a token once in each epoch."
        yield rates(results, "tokens a second", lambda seconds: tokens / seconds)
        self.summary += ratios("training every layer", _ours(results, "tuned"), results, ALL_KINDS[:2])
        self.summary += ratios("training, our defaults", _ours(results), results, ALL_KINDS)

    def explain(self) -> Iterator[str]:
        [text], ablations = self._cases.near(self._options.explained_words, 1), self._options.ablations
        results = self._race("explain", [text], ablations=ablations or None)
        yield f"### Explanation\n\n{len(text.split()):,} words in {len(text.splitlines())} sentences."
        if ablations:
            yield (
                f"Captum reads the whole case again for each sentence. It was timed on {ablations} of them, "
                "and its time is scaled to all. `--ablations 0` runs them all."
            )
        yield rates(results, "seconds", float)
        self.summary += ratios("explanation", _ours(results), results, ALL_KINDS)

    def light(self) -> Iterator[str]:
        rows = list(islice(self._cases.rows("train"), _EXAMPLES + self._options.light_cases))
        texts = [row["text"] for row in rows[_EXAMPLES:]]
        results, tokens = self._race("light", texts, examples=rows[:_EXAMPLES]), self._cases.tokens(texts)
        yield (
            f"### Light models\n\n{len(texts):,} cases, {tokens:,} tokens. The command's time includes "
            "starting, loading and writing. scikit-learn counts words and scores one label. `svm` also looks "
            "for paragraph numbers and splits sentences, so that it can cite them. The bundled model also "
            "looks for the court's reasoning, runs a network and answers three targets."
        )
        yield rates(results, "cases a second", lambda seconds: len(texts) / seconds)
        yield "Beside the bundled model, a transformer's time is its rate in prediction over as many tokens."
        if seconds := _ours(results):
            seconds *= self._cases.tokens(self._texts) / tokens
        self.summary += ratios("the bundled model", seconds, self._predicted, ALL_KINDS)
        self.summary += ratios("the bundled model", _ours(results), results, ALL_KINDS)
        svm = next((one.seconds for one in results if one.setting.startswith("`svm`")), None)
        self.summary += ratios("`svm`", svm, results, ALL_KINDS)

    def throughput(self) -> Iterator[str]:
        yield "### Matrix throughput"
        if self._device != "cpu":
            yield "Measured only for a CPU."
            return
        peaks = {way: throughput.operations_a_second(way, core_count()) for way in ("fp32", "int8")}
        spent = {"fp32": _ours(self._predicted, "tuned"), "int8": _ours(self._predicted)}
        cuts = WindowCutter(self._folder / "int8").cut([text.splitlines() for text in self._texts])
        weights, attention = throughput.encoder_operations(
            transformers.AutoConfig.from_pretrained(self._options.encoder),
            [len(window) for cut in cuts for window in cut.windows()],
        )
        # Attention is in fp32 in both graphs.
        least = {way: weights / peak + attention / peaks["fp32"] for way, peak in peaks.items()}
        yield table(
            ["precision", "billion operations a second", "our prediction, as a share of what that allows"],
            [
                [way, figure(peaks[way] / 1e9), f"{least[way] / spent[way]:.0%}"]
                for way in peaks
                if spent[way]
            ],
        )

    def quality(self, merging: bool = False) -> Iterator[str]:
        options = self._options
        return quality.compare(
            self._cases, options.encoder, options.cache, self._device, options.dev_cases, merging
        )

    def merging(self) -> Iterator[str]:
        return self.quality(merging=True)

    def hardware(self) -> str:
        info = Path("/proc/cpuinfo")
        lines = info.read_text().splitlines() if info.exists() else []
        fields = {name.strip(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
        flags = fields.get("flags", "").split()
        known = ["avx2", "avx512f", "avx_vnni", "avx512_vnni", "avx512_bf16", "amx_int8"]
        return (
            f"Threads: {core_count()}. Processor: {fields.get('model name', platform.processor())}"
            + "".join(f", {flag}" for flag in known if flag in flags)
            + (f". GPU: {torch.cuda.get_device_name()}" if self._device == "cuda" else "")
            + f". Encoder: {self._options.encoder}, in windows of {WINDOW} tokens that share {OVERLAP}."
        )

    @cached_property
    def _predicted(self) -> list[Result]:
        return self._race("predict", self._texts)

    def _race(self, part: str, texts: list[str], **extras: object) -> list[Result]:
        if part != "light" and not (self._folder / "transformers").exists():
            _say("making the checkpoint")
            write_checkpoints(self._cases, self._options.encoder, self._folder)
        # A CPU needs one window to settle. A GPU plans for each shape.
        warm_up = texts if self._device == "cuda" and part != "light" else [texts[0][:600]] * core_count()
        work = Work(part, self._device, core_count(), str(self._folder), texts, warm_up, **extras)
        return [result for name in ENTRANTS[part] for result in self._enter(name, work)]

    def _enter(self, name: str, work: Work) -> list[Result]:
        _say(f"{work.part}: {name}")
        python = Path(sys.executable) if name == OURS else self._options.peers.absolute()
        threads = {"OMP_NUM_THREADS": str(work.threads), "RAYON_NUM_THREADS": str(work.threads)}
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            given, found = Path(scratch, "work.json"), Path(scratch, "results.jsonl")
            given.write_text(json.dumps(asdict(work)), encoding="utf-8")
            found.touch()
            run = subprocess.run(
                [python, HERE / f"run_{name}.py", given, found],
                cwd=scratch,
                env=os.environ | threads,
                capture_output=True,
                text=True,
            )
            results = [Result(**json.loads(line)) for line in found.read_bytes().splitlines()]
        if run.returncode:
            cause = f"it ended with status {run.returncode}: {run.stderr.strip().rpartition(chr(10))[2]}"
            results.append(Result(name, "the rest" if results else "any", "tuned", failure=cause))
        return results


def _ours(results: list[Result], kind: str = "defaults") -> float | None:
    return one.seconds if (one := find(results, OURS, kind)) else None


def _say(what: str) -> None:
    print(f"{time.strftime('%H:%M:%S')} {what}", file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("--data", type=Path, required=True, help="the folder that holds ecthr/")
    add("--only", nargs="+", choices=PARTS, default=PARTS[:5], help="by default the first five")
    add("--device", choices=DEVICES, default="cpu", help="for a GPU, also give --cases 300")
    add("--encoder", default="google-bert/bert-base-uncased", help="any uncased BERT")
    add("--cases", type=int, default=3, help="to predict. A third of them are trained on")
    add("--words", type=int, default=2300, help="in each of them, by default the corpus's mean")
    add("--explained-words", type=int, default=5000)
    add("--ablations", type=int, default=2, help="how many Captum runs, or 0 for all")
    add("--light-cases", type=int, default=1500)
    add("--dev-cases", type=int, default=200, help="at most, for quality")
    add("--peers", type=Path, default=ROOT / ".venv-peers/bin/python", help="their environment's Python")
    add("--cache", type=Path, default=ROOT / "runs/bench", help="keeps the checkpoint of `quality`")
    options = parser.parse_args()

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        print(bench.hardware(), end="\n\n", flush=True)
        for part in (part for part in PARTS if part in options.only):
            for paragraph in getattr(bench, part)():
                print(paragraph, end="\n\n", flush=True)
    if bench.summary:
        print("### How many times as fast decidendi is\n")
        print(table(["work", "peer", "against its defaults", "against its best", "its best"], bench.summary))
    _say("done")


if __name__ == "__main__":
    main()
