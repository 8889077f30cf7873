"""A folder of data, such as a model or an index: written whole or not at all, and checked on loading."""

import json
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Protocol, Self, TypeVar

from decidendi.errors import DecidendiError

CARD = "README.md"
CARD_PLOT = "calibration.svg"


class Listing(Protocol):
    """A pydantic model that lists a folder's files, each with its CRC-32."""

    @property
    def files(self) -> dict[str, int]: ...
    @classmethod
    def model_validate(cls, fields: object, /) -> Self: ...
    def model_copy(self, *, update: dict[str, object]) -> Self: ...
    def model_dump_json(self, *, indent: int) -> str: ...


AnyListing = TypeVar("AnyListing", bound=Listing)


@dataclass(frozen=True)
class FolderFormat(Generic[AnyListing]):
    noun: str
    """What such a folder holds, for messages."""
    manifest_file: str
    manifest_type: type[AnyListing]
    version: int

    def read_manifest(self, folder: Path) -> AnyListing:
        try:
            fields = json.loads((folder / self.manifest_file).read_bytes())
            if (version := fields["format_version"]) != self.version:
                raise DecidendiError(
                    f"{folder}: {self.noun} format {version} needs a later version of decidendi"
                )
            return self.manifest_type.model_validate(fields)
        except FileNotFoundError:
            raise self.missing(folder, self.manifest_file) from None
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise DecidendiError(f"{folder}: {self.manifest_file} is damaged") from error

    def missing(self, folder: Path, name: str) -> DecidendiError:
        return DecidendiError(f"{folder}: not a whole {self.noun} folder: {name} is missing")

    def check_files(self, folder: Path, manifest: AnyListing) -> None:
        for name, checksum in manifest.files.items():
            if not (folder / name).is_file():
                raise self.missing(folder, name)
            if _checksum(folder / name) != checksum:
                raise DecidendiError(f"{folder}: {name} is damaged, or comes from another {self.noun}")

    def write_manifest(self, folder: Path, manifest: AnyListing) -> None:
        """List what the folder now holds. The card is for people, who may edit or drop it."""
        names = sorted(_file_names(folder) - {self.manifest_file, CARD, CARD_PLOT})
        listed = manifest.model_copy(update={"files": {name: _checksum(folder / name) for name in names}})
        (folder / self.manifest_file).write_text(listed.model_dump_json(indent=1) + "\n", encoding="utf-8")

    def check_replaceable(self, destination: Path) -> None:
        """Saving replaces a folder, so it must hold nothing but an earlier one of this format."""
        if not destination.exists():
            return
        one = f"an {self.noun}" if self.noun[0] in "aeiou" else f"a {self.noun}"
        if not destination.is_dir():
            raise DecidendiError(f"{destination}: is a file, and {one} is saved as a folder")
        others = _file_names(destination)
        if self.manifest_file in others:
            others -= {self.manifest_file, CARD, CARD_PLOT, *self.read_manifest(destination).files}
        if others:
            raise DecidendiError(
                f"{destination}: holds {min(others)}, which is no part of {one}: name a new folder"
            )

    @contextmanager
    def replacing(self, destination: Path) -> Iterator[Path]:
        """An empty folder that takes the place of `destination` if the block ends without an error."""
        self.check_replaceable(destination)
        target = destination.resolve()
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}-") as beside:
                new, old = Path(beside, "new"), Path(beside, "old")
                new.mkdir()
                yield new
                # The block may have taken minutes.
                self.check_replaceable(destination)
                try:
                    if target.exists():
                        target.rename(old)
                    new.rename(target)
                finally:
                    if old.exists() and not target.exists():
                        old.rename(target)
        except OSError as error:
            raise DecidendiError(f"{target}: cannot be written: {error.strerror or error}") from error


def _file_names(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
