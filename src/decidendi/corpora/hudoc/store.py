"""The folder that a fetch fills. Each file appears only once it is whole, so a killed fetch resumes."""

import json
from collections.abc import Mapping
from pathlib import Path

from decidendi.documents.atomic import atomic_write
from decidendi.errors import DecidendiError

FORMAT = 1
MARKER = "hudoc.json"


class Store:
    """`documents/ITEMID.html` holds a document as it was served, and `metadata.jsonl` HUDOC's fields."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.documents = folder / "documents"
        self._metadata = folder / "metadata.jsonl"
        try:
            found = json.loads((folder / MARKER).read_bytes())["format"]
        except (ValueError, TypeError, KeyError):
            raise DecidendiError(f"{folder / MARKER}: is damaged") from None
        if found != FORMAT:
            raise DecidendiError(f"{folder}: has format {found!r}, and this decidendi reads format {FORMAT}")

    @staticmethod
    def is_at(folder: Path) -> bool:
        return (folder / MARKER).is_file()

    @classmethod
    def create(cls, folder: Path) -> "Store":
        """Opens the store in `folder`, or starts one if there is nothing there."""
        if not cls.is_at(folder):
            if folder.is_file() or any(folder.glob("[!.]*")):
                raise DecidendiError(f"{folder}: holds something else; give a new or empty folder")
            folder.mkdir(parents=True, exist_ok=True)
            with atomic_write(folder / MARKER) as file:
                json.dump({"format": FORMAT}, file)
        store = cls(folder)
        store.documents.mkdir(exist_ok=True)
        return store

    def metadata(self) -> dict[str, dict[str, str]]:
        """By item id."""
        if not self._metadata.exists():
            return {}
        try:
            with self._metadata.open(encoding="utf-8") as file:
                return {row["itemid"]: row for row in map(json.loads, file)}
        except (ValueError, TypeError, KeyError):
            raise DecidendiError(f"{self._metadata}: is damaged; delete it and fetch again") from None

    def add_metadata(self, rows: Mapping[str, Mapping[str, str]]) -> None:
        merged = {**self.metadata(), **rows}
        with atomic_write(self._metadata) as file:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in merged.values())

    def has(self, item_id: str) -> bool:
        return self._path(item_id).is_file()

    def add_document(self, item_id: str, html: bytes) -> None:
        with atomic_write(self._path(item_id)) as file:
            file.buffer.write(html)

    def _path(self, item_id: str) -> Path:
        return self.documents / f"{item_id}.html"
