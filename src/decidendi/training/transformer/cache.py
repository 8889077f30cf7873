"""A fine-tuned encoder, kept under a hash of all that made it, for the next run that would make the same."""

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from decidendi.training.job_key import job_key
from decidendi.training.recipe import Job

_FORMAT_VERSION = 2
_CHOSEN = "chosen.json"


def cached_encoder(
    job: Job, settings: dict[str, Any], make: Callable[[Path], dict[str, Any]]
) -> dict[str, Any]:
    """Fill the model's folder as `make` would, and return what `make` chose."""
    if job.cache is None:
        return make(job.folder)
    entry = job.cache / f"encoder-{job_key(job, [_FORMAT_VERSION, settings])}"
    # Processes that train together must all train, or none.
    if all(job.team.gather(entry.exists())):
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
