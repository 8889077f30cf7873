"""A digest of all that goes into a job, under which its work is kept for a later run."""

import json
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from decidendi.training.loss import label_tensors
from decidendi.training.recipe import Job


def job_key(job: Job, settings: Any) -> str:
    """`settings` is anything that JSON can hold."""
    targets = [(target.name, target.kind, target.labels) for target in job.targets]
    how = [job.seed, job.device, job.team.size]
    described = [settings, list(_encoder_files(settings)), targets, how, len(job.train)]
    digest = sha256(json.dumps(described, sort_keys=True).encode())
    for examples in (job.train, job.validation):
        for labels in label_tensors(examples):
            digest.update(labels.numpy().tobytes())
        for prepared in examples.prepared:
            read = f"{prepared.text} {dict(prepared.document.metadata)}"
            digest.update(sha256(read.encode(errors="replace")).digest())
    return digest.hexdigest()[:24]


def _encoder_files(settings: Any) -> Iterator[tuple[str, int, int]]:
    """A folder may hold another encoder than it did. An ensemble's members each name their own."""
    if isinstance(settings, dict):
        if isinstance(name := settings.get("encoder"), str) and Path(name).is_dir():
            for file in sorted(Path(name).iterdir()):
                yield file.name, file.stat().st_size, file.stat().st_mtime_ns
        settings = list(settings.values())
    if isinstance(settings, list):
        for part in settings:
            yield from _encoder_files(part)
