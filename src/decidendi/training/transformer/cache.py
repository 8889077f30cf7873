"""A fine-tuned encoder, kept under a hash of all that made it, for the next run that would make the same."""

import json
import shutil
import tempfile
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

from decidendi.training.loss import label_tensors
from decidendi.training.recipe import Job

_FORMAT_VERSION = 1
_CHOSEN = "chosen.json"


def cached_encoder(
    job: Job, settings: dict[str, Any], make: Callable[[Path], dict[str, Any]]
) -> dict[str, Any]:
    """Fill the model's folder as `make` would, and return what `make` chose."""
    if job.cache is None:
        return make(job.folder)
    entry = job.cache / f"encoder-{_key(job, settings)}"
    if entry.exists():
        job.progress.note("The fine-tuned encoder is in the cache.")
    else:
        with tempfile.TemporaryDirectory(dir=job.cache, prefix=".") as scratch:
            new = Path(scratch, "new")
            new.mkdir()
            (new / _CHOSEN).write_text(json.dumps(make(new)), encoding="utf-8")
            # Another run may have made the same meanwhile.
            if not entry.exists():
                new.rename(entry)
    shutil.copytree(entry, job.folder, ignore=shutil.ignore_patterns(_CHOSEN), dirs_exist_ok=True)
    chosen: dict[str, Any] = json.loads((entry / _CHOSEN).read_bytes())
    return chosen


def _key(job: Job, settings: dict[str, Any]) -> str:
    source = Path(settings["encoder"])
    files = sorted(source.iterdir()) if source.is_dir() else []
    versions = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    targets = [(target.name, target.kind, target.labels) for target in job.targets]
    described = [_FORMAT_VERSION, settings, versions, targets, job.seed, job.device, len(job.train)]
    digest = sha256(json.dumps(described, sort_keys=True).encode())
    for examples in (job.train, job.validation):
        for labels in label_tensors(examples):
            digest.update(labels.numpy().tobytes())
        for prepared in examples.prepared:
            digest.update(sha256(prepared.text.encode(errors="replace")).digest())
    return digest.hexdigest()[:24]
