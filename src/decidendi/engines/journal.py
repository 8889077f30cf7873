"""Each batch's records are kept as they come, so that a stopped run goes on where it was.

A batch is kept under a digest of its documents and of all else that made its records. So the input is checked
by its contents, even from a pipe, and whatever has changed is answered afresh.
"""

import json
import sqlite3
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import blake2b
from itertools import chain
from pathlib import Path

from decidendi.documents.document import Document
from decidendi.documents.unparsed import Unparsed
from decidendi.engines.tasks import Answers, Batch, Engine
from decidendi.errors import DecidendiError

FORMAT_VERSION = 1


class Journal:
    def __init__(self, database: sqlite3.Connection, key: str) -> None:
        self._database, self._key = database, key
        self.finished = False

    def is_empty(self) -> bool:
        return not self._database.execute("SELECT 1 FROM batches LIMIT 1").fetchone()

    def resume(
        self, batches: Iterable[Batch], engine: Engine, note: Callable[[str], None]
    ) -> Iterator[Answers]:
        """The answers that were kept, up to the first batch that differs, and then the engine's."""
        stream, place, documents = iter(batches), 0, 0
        rest: Iterable[Batch] | None = None
        for batch in stream:
            query = "SELECT answers FROM batches WHERE place = ? AND digest = ?"
            if not (kept := self._database.execute(query, (place, self._digest(batch))).fetchone()):
                rest = chain([batch], stream)
                break
            yield _unpacked(kept[0])
            place, documents = place + 1, documents + len(batch)
        changed = self._database.execute("DELETE FROM batches WHERE place >= ?", (place,)).rowcount
        if documents:
            note(f"Resuming after the {documents:,} documents that were already answered.")
        elif changed:
            note("Starting afresh: the model, an option or the input is not that of the stopped run.")
        if rest:
            yield from self._answer(rest, engine, place)
        self.finished = True

    def _answer(self, batches: Iterable[Batch], engine: Engine, start: int) -> Iterator[Answers]:
        digests: deque[bytes] = deque()

        def noted() -> Iterator[Batch]:
            for batch in batches:
                digests.append(self._digest(batch))
                yield batch

        for place, answers in enumerate(engine(noted()), start):
            self._database.execute(
                "INSERT INTO batches VALUES (?, ?, ?)", (place, digests.popleft(), _packed(answers))
            )
            yield answers

    def _digest(self, batch: Batch) -> bytes:
        digest = blake2b(self._key.encode(errors="surrogatepass"), digest_size=16)
        for item in batch:
            if isinstance(item, Document):
                data, about = item.text.encode(errors="surrogatepass"), f"{item!a} {item.metadata!a}"
            else:
                data, about = item.data if isinstance(item, Unparsed) else b"", ascii(item)
            digest.update(f"{about} {len(data)}\n".encode() + data)
        return digest.digest()


@contextmanager
def open_journal(path: Path, key: str, out: Path) -> Iterator[Journal]:
    """Locked while it is open. It stays only if it holds something, and `out` is not known to be whole."""
    try:
        database = _connect(path)
    except OSError as error:
        raise DecidendiError(f"{out}: cannot be written ({error.strerror})") from error
    except sqlite3.Error as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise DecidendiError(f"{out}: another run is writing it") from None
        raise _unusable(path, error) from error
    journal, spent = Journal(database, key), False
    try:
        with closing(database):
            try:
                yield journal
                spent = True
            except sqlite3.Error as error:
                raise _unusable(path, error) from error
            except BaseException as error:
                # Once all is answered, only a failure to write `out` or a Ctrl-C leaves anything to resume.
                unwritten = isinstance(error, KeyboardInterrupt) or isinstance(error.__cause__, OSError)
                spent = journal.is_empty() or (journal.finished and not unwritten)
                raise
    finally:
        if spent:
            path.unlink(missing_ok=True)


def _connect(path: Path) -> sqlite3.Connection:
    # Records may quote the cases.
    path.touch(mode=0o600)
    database = sqlite3.connect(path, timeout=0, isolation_level=None)
    try:
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        # With that lock, the log needs no shared memory, which a network drive lacks. A power cut may cost
        # the last batches, and cannot damage the rest.
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        if database.execute("PRAGMA user_version").fetchone() != (FORMAT_VERSION,):
            database.execute("DROP TABLE IF EXISTS batches")
            database.execute("CREATE TABLE batches (place INTEGER PRIMARY KEY, digest BLOB, answers BLOB)")
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    except BaseException:
        database.close()
        raise
    return database


def _unusable(path: Path, error: sqlite3.Error) -> DecidendiError:
    damaged = error.sqlite_errorname in ("SQLITE_CORRUPT", "SQLITE_NOTADB")
    cause = "is damaged: delete it to start afresh" if damaged else f"cannot be written ({error})"
    return DecidendiError(f"{path}: {cause}")


def _packed(answers: Answers) -> bytes:
    plain = [{"error": str(one)} if isinstance(one, DecidendiError) else one for one in answers]
    return zlib.compress(json.dumps(plain).encode(), level=1)


def _unpacked(data: bytes) -> Answers:
    plain = json.loads(zlib.decompress(data))
    return [one if isinstance(one, str) else DecidendiError(one["error"]) for one in plain]
