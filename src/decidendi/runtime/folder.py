"""A model is a folder of data: written whole or not at all, and checked on loading."""

import json
import shutil
import tempfile
import zlib
from pathlib import Path

from pydantic import ValidationError

from decidendi.errors import DecidendiError
from decidendi.runtime.manifest import FORMAT_VERSION, Manifest

MANIFEST = "manifest.json"
CARD = "README.md"
BUNDLED = Path(__file__).parent.parent / "bundled"


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{MANIFEST}"))


def find_model(name: str | Path) -> Path:
    """A bare bundled name always means the bundled model; `./ecthr` is a folder."""
    if name in bundled_names():
        return BUNDLED / name
    if not Path(name).is_dir():
        raise DecidendiError(
            f"unknown model {str(name)!r}: give {', '.join(bundled_names())} or a model folder"
        )
    return Path(name)


def read_manifest(folder: Path) -> Manifest:
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if (version := fields["format_version"]) != FORMAT_VERSION:
            raise DecidendiError(f"{folder}: model format {version} needs a later version of decidendi")
        return Manifest.model_validate(fields)
    except FileNotFoundError:
        raise DecidendiError(f"{folder}: not a whole model folder: {MANIFEST} is missing") from None
    except (OSError, ValueError, KeyError, TypeError, ValidationError) as error:
        raise DecidendiError(f"{folder}: {MANIFEST} is damaged") from error


def check_files(folder: Path, manifest: Manifest) -> None:
    for name, checksum in manifest.files.items():
        if not (folder / name).is_file():
            raise DecidendiError(f"{folder}: not a whole model folder: {name} is missing")
        if _checksum(folder / name) != checksum:
            raise DecidendiError(f"{folder}: {name} is damaged, or comes from another model")


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """List what the folder now holds. The card is for people, who may edit or drop it."""
    files = {name: _checksum(folder / name) for name in sorted(_file_names(folder) - {MANIFEST, CARD})}
    listed = manifest.model_copy(update={"files": files})
    (folder / MANIFEST).write_text(listed.model_dump_json(indent=1) + "\n", encoding="utf-8")


def check_replaceable(destination: Path) -> None:
    """Saving replaces a folder, so it must hold nothing but an earlier model."""
    if not destination.exists():
        return
    if not destination.is_dir():
        raise DecidendiError(f"{destination}: is a file, and a model is saved as a folder")
    names = _file_names(destination)
    own = {MANIFEST, CARD, *read_manifest(destination).files} if MANIFEST in names else set()
    if others := sorted(names - own):
        raise DecidendiError(
            f"{destination}: holds {others[0]}, which is no part of a model: name a new folder"
        )


def copy_model(source: Path, destination: Path) -> None:
    check_replaceable(destination)
    destination = destination.resolve()
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=destination.parent, prefix=f".{destination.name}-") as beside:
            new, old = Path(beside, "new"), Path(beside, "old")
            shutil.copytree(source, new)
            try:
                if destination.exists():
                    destination.rename(old)
                new.rename(destination)
            finally:
                if old.exists() and not destination.exists():
                    old.rename(destination)
    except OSError as error:
        raise DecidendiError(f"{destination}: cannot be written: {error.strerror or error}") from error


def _file_names(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
