"""A model is a folder of data: where to find one, and how it is read and written."""

import shutil
from pathlib import Path

from decidendi.errors import DecidendiError
from decidendi.runtime.manifest import FORMAT_VERSION, Manifest
from decidendi.runtime.stored import CARD as CARD
from decidendi.runtime.stored import FolderFormat

MANIFEST = "manifest.json"
BUNDLED = Path(__file__).parent.parent / "bundled"

_FORMAT = FolderFormat("model", MANIFEST, Manifest, FORMAT_VERSION)
read_manifest = _FORMAT.read_manifest
check_files = _FORMAT.check_files
write_manifest = _FORMAT.write_manifest
check_replaceable = _FORMAT.check_replaceable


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


def copy_model(source: Path, destination: Path) -> None:
    with _FORMAT.replacing(destination) as new:
        # Contents only: the source may be a private temporary folder, or a read-only install.
        for path in filter(Path.is_file, source.rglob("*")):
            copy = new / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
