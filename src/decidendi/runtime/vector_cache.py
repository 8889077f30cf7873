"""Each document's window vectors, kept between runs under a hash of its text."""

import io
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from hashlib import file_digest, sha256
from pathlib import Path

import numpy as np

from decidendi.errors import DecidendiError
from decidendi.runtime.arrays import Floats

_FORMAT_VERSION = 1


class VectorCache:
    def __init__(self, folder: Path, device: str, sources: Iterable[Path]) -> None:
        """`sources` are all the files that the vectors depend on."""
        digest = sha256(f"{_FORMAT_VERSION} {device}".encode())
        for source in sources:
            with source.open("rb") as file:
                digest.update(file_digest(file, "sha256").digest())
        self._path = folder / f"vectors-{digest.hexdigest()[:24]}.sqlite"

    def get(
        self, documents: Sequence[Sequence[str]], compute: Callable[[list[Sequence[str]]], list[Floats]]
    ) -> list[Floats]:
        """The vectors of each document, given as its sentences. Those that are not kept yet are computed."""
        keys = [sha256("\n".join(one).encode(errors="replace")).digest() for one in documents]
        try:
            with closing(sqlite3.connect(self._path, timeout=60)) as table, table:
                table.execute("create table if not exists vectors (key blob primary key, array blob)")
                query = "select key, array from vectors where key = ?"
                found = {key: _load(blob) for one in keys for key, blob in table.execute(query, [one])}
                missing = {key: one for key, one in zip(keys, documents, strict=True) if key not in found}
                if missing:
                    found.update(zip(missing, compute(list(missing.values())), strict=True))
                    rows = ((key, _dump(found[key])) for key in missing)
                    table.executemany("insert or ignore into vectors values (?, ?)", rows)
        except sqlite3.Error as error:
            raise DecidendiError(f"{self._path}: the cache cannot be used: {error}") from error
        return [found[key] for key in keys]


def _dump(vectors: Floats) -> bytes:
    file = io.BytesIO()
    np.save(file, vectors)
    return file.getvalue()


def _load(blob: bytes) -> Floats:
    vectors: Floats = np.load(io.BytesIO(blob))
    return vectors
