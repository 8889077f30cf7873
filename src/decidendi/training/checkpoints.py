"""The folder beside a model in which training keeps its state until the model is written."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from decidendi.errors import DecidendiError
from decidendi.training.progress import Progress

FORMAT_VERSION = 1
SUFFIX = ".safetensors"
_KEY = "decidendi-checkpoint.json"

Checkpoint = tuple[dict[str, Tensor], dict[str, Any]]
"""Arrays, and whatever else JSON can hold. No case text."""


def folder_beside(out: Path) -> Path:
    folder = out.resolve().with_name(f"{out.resolve().name}.checkpoint")
    if folder.exists() and not (folder / _KEY).exists() and (folder.is_file() or any(folder.iterdir())):
        raise DecidendiError(
            f"{folder}: is in the way of training's checkpoints: move it, or name another model"
        )
    return folder


@contextmanager
def keeping_checkpoints(folder: Path, key: str, progress: Progress) -> Iterator[None]:
    """Those under another `key` are dropped at the start, and all once the block has ended well."""
    about = json.dumps({"format_version": FORMAT_VERSION, "key": key}).encode()
    if (folder / _KEY).exists() and (folder / _KEY).read_bytes() != about:
        progress.note("Starting afresh: the checkpoint is of another config, corpus or device.")
        _remove(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / _KEY).exists():
            (folder / _KEY).write_bytes(about)
    except OSError as error:
        raise DecidendiError(f"{folder}: cannot be written: {error.strerror}") from error
    try:
        yield
    except BaseException:
        if not any(folder.rglob(f"*{SUFFIX}")):
            _remove(folder)
        raise
    _remove(folder)


def _remove(folder: Path) -> None:
    """The key goes last, since it is what shows that the rest may be deleted."""
    with suppress(FileNotFoundError):
        for path in sorted(folder.iterdir(), key=lambda path: path.name == _KEY):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        folder.rmdir()


def write_checkpoint(path: Path, arrays: Mapping[str, Tensor], rest: Mapping[str, Any]) -> None:
    draft = path.with_suffix(".part")
    # Copies, since safetensors refuses tied weights.
    own = {name: array.detach().to("cpu", copy=True).contiguous() for name, array in arrays.items()}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_file(own, draft, {"rest": json.dumps(rest)})
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except (OSError, SafetensorError) as error:
        raise DecidendiError(f"{path}: cannot be written: {error}") from error


def read_checkpoint(path: Path) -> Checkpoint | None:
    if not path.exists():
        return None
    try:
        with safe_open(path, "pt") as file:
            names = file.keys()
            return {name: file.get_tensor(name).clone() for name in names}, json.loads(
                file.metadata()["rest"]
            )
    except (SafetensorError, ValueError, KeyError, TypeError):
        raise DecidendiError(f"{path}: is damaged: delete it to train that part afresh") from None
