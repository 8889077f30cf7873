"""What the fast graph, and token merging, cost a checkpoint that has learnt the published ECHR task."""

import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from cases import Cases
from merging import MergingEncoder
from sklearn.metrics import f1_score
from tables import table

import decidendi
from decidendi.runtime import answers
from decidendi.runtime.window_reader import Encode
from decidendi.training.transformer.graphs import drift
from decidendi.training.transformer.running import TorchEncoder

_TRAINING_CASES = 220
# Of a window's tokens, the share that each layer hands on.
_MERGING = (0.96, 0.91, 0.85)


def compare(cases: Cases, encoder: str, cache: Path, device: str, count: int, merging: bool) -> Iterator[str]:
    folder = cache / f"quality-{Path(encoder).name}"
    if not folder.exists():
        rows = list(islice(cases.rows("train", 100, 399), _TRAINING_CASES))
        config = {"settings": {"int8": True}, "validation": {"share": 0.1}}
        decidendi.train(rows, recipe="windows", encoder=encoder, config=config, out=folder, device=device)
    predictor = decidendi.load(folder, device).predictor
    reader, [target] = predictor.scorer.reader, predictor.manifest.targets
    rows = list(islice(cases.rows("dev", 100, 499), count))
    prepared = [predictor.prepare(decidendi.Document(row["text"])) for row in rows]
    gold = [row["label"] == target.labels[1] for row in rows]

    ways: dict[str, Encode] = {
        "fp32, in torch": TorchEncoder(folder, reader.cutter.layout, "cpu"),
        "int8, in ONNX Runtime" if device == "cpu" else "bf16, in torch": reader.encode,
    }
    for one in [MergingEncoder(folder, share) for share in _MERGING if merging]:
        ways[f"fp32, tokens merged to {one.work:.0%} of the work"] = one
    odds, seconds = [], []
    for reader.encode in ways.values():
        start = time.process_time()
        scores = np.array([predictor.scorer.combine(one) for one in predictor.scorer.encode(prepared)])
        seconds.append(time.process_time() - start)
        odds.append(answers.log_odds([target], scores)[target.name][:, 1])
    chances = 1 / (1 + np.exp(-np.array(odds)))

    yield f"### Quality\n\nTrained on {_TRAINING_CASES} short cases, and run on {len(rows)} short dev cases."
    header = [
        "encoder",
        "macro-F1",
        "same answers",
        "mean change of probability",
        "largest",
        "drift of log-odds",
    ]
    yield table(
        [*header, "processor time"],
        [
            [
                name,
                f"{f1_score(gold, own >= 0.5, average='macro'):.3f}",
                f"{np.sum((own >= 0.5) == (chances[0] >= 0.5))} of {len(rows)}",
                f"{np.abs(own - chances[0]).mean():.3f}",
                f"{np.abs(own - chances[0]).max():.3f}",
                f"{drift(odds[0], own_odds):.1%}",
                f"{spent:.0f} s",
            ]
            for name, own, own_odds, spent in zip(ways, chances, odds, seconds, strict=True)
        ],
    )
