"""One `windows` checkpoint, saved as each entrant loads it."""

import shutil
from itertools import islice
from pathlib import Path

import torch
from cases import Cases
from entrant import OVERLAP, WINDOW
from transformers import AutoModelForSequenceClassification, AutoTokenizer

import decidendi
from decidendi.runtime.folder import write_manifest
from decidendi.training.progress import Progress
from decidendi.training.transformer.encoder import WindowEncoder
from decidendi.training.transformer.graphs import export_encoder

AS_THE_PEERS = {"window": WINDOW, "overlap": OVERLAP, "peaks": 0, "pooling": "mean"}
"""A linear layer on [CLS], and the mean of the windows' logits: what every peer can compute."""
# So small a number passes through tanh unchanged.
_SMALL = 1e-3


def write_checkpoints(cases: Cases, encoder: str, folder: Path) -> None:
    """Its weights do not bear on speed, so it is trained on a few openings alone."""
    rows = [row | {"text": row["text"][:500]} for row in islice(cases.rows("train"), 16)]
    config = {"keep_numbers": True, "settings": AS_THE_PEERS | {"epochs": 1, "int8": True}}
    int8, fp32 = folder / "int8", folder / "fp32"
    manifest = decidendi.train(
        rows, recipe="windows", encoder=encoder, config=config, out=int8, device="cpu", progress=False
    ).manifest
    if not manifest.settings["int8"]:
        raise SystemExit(f"{encoder} did not export in int8")
    export_encoder(shutil.copytree(int8, fp32), Progress(True))
    # The peers do not calibrate.
    targets = tuple(one.model_copy(update={"scale": 1.0, "biases": (0.0, 0.0)}) for one in manifest.targets)
    for own in (int8, fp32):
        write_manifest(own, manifest.model_copy(update={"targets": targets}))
    _for_transformers(WindowEncoder.load(int8), encoder, folder / "transformers")


@torch.no_grad()
def _for_transformers(ours: WindowEncoder, encoder: str, folder: Path) -> None:
    """Its head has a pooler with tanh before the classifier. Together they are made to equal our layer."""
    theirs = AutoModelForSequenceClassification.from_pretrained(encoder, num_labels=2)
    theirs.bert.load_state_dict(ours.model.state_dict(), strict=False)
    pooler, classifier = theirs.bert.pooler.dense, theirs.classifier
    for parameter in (pooler.weight, pooler.bias, classifier.weight):
        parameter.zero_()
    pooler.weight[:2] = _SMALL * ours.head.weight[:2]
    classifier.weight[:, :2] = torch.eye(2) / _SMALL
    classifier.bias[:] = ours.head.bias[:2]
    theirs.save_pretrained(folder)
    AutoTokenizer.from_pretrained(encoder).save_pretrained(folder)
