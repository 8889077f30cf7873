"""The public corpora by name, downloaded once into a cache."""

import os
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import BinaryIO

import httpx

from decidendi.corpora import echr2019, lexglue
from decidendi.corpora.archive import Archive
from decidendi.corpora.network import failure, open_client, refusal
from decidendi.documents.atomic import atomic_write
from decidendi.errors import DecidendiError

FORMAT = 1
MOST_BYTES = 2_000_000_000
_ARCHIVE_ORG = "https://archive.org/download/ECHR-ACL2019"
_HUB = "https://huggingface.co/datasets/coastalcph/lex_glue/resolve/main"
# How a whole file of each kind begins, and what its last kilobytes hold.
_SIGNATURES = {".zip": (b"PK\x03\x04", b"PK\x05\x06"), ".parquet": (b"PAR1", b"PAR1")}
_TAIL_BYTES = 66_000


@dataclass(frozen=True)
class Source:
    url: str
    files: tuple[str, ...]
    credit: str


def _lexglue(task: str) -> Source:
    files = tuple(f"{task}/{split}-00000-of-00001.parquet" for split in lexglue.SPLITS)
    return Source(_HUB, files, lexglue.CREDIT)


_ECHR = Source(_ARCHIVE_ORG, ("ECHR_Dataset.zip",), echr2019.CREDIT)
SOURCES = {
    "echr-2019": _ECHR,
    "echr-2019-anon": _ECHR,
    "lexglue-a": _lexglue("ecthr_a"),
    "lexglue-b": _lexglue("ecthr_b"),
}


def download(
    name: str,
    *,
    cache: str | Path | None = None,
    url: str | None = None,
    note: Callable[[str], None] = lambda line: None,
) -> Path:
    """The path of a public corpus, which `load_corpus` reads. It exists only once it is whole."""
    name = name.strip().lower()
    if (source := SOURCES.get(name)) is None:
        raise DecidendiError(f"there is no public corpus {name!r}; give one of {', '.join(SOURCES)}")
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "decidendi"
    root = Path(cache or home).absolute() / f"corpora-v{FORMAT}"
    path = root / (f"{name}.zip" if source is _ECHR else name)
    if path.exists():
        return path
    root.mkdir(parents=True, exist_ok=True)
    if name == "echr-2019-anon":
        _copy_anonymised(download("echr-2019", cache=cache, url=url, note=note), path)
        return path
    url = source.url if url is None else url
    with open_client(url, redirects=True) as client:
        note(f"Downloading {name} from {client.base_url.host}. {source.credit}")
        if source is _ECHR:
            _fetch(client, source.files[0], path)
            return path
        draft = root / f".{name}.part"
        draft.mkdir(exist_ok=True)
        for file in source.files:
            if not (target := draft / PurePosixPath(file).name).exists():
                _fetch(client, file, target)
    return draft.rename(path)


def _fetch(client: httpx.Client, file: str, target: Path) -> None:
    address = f"{client.base_url.host}: {file}"
    try:
        with client.stream("GET", file) as response, atomic_write(target) as stream:
            if how := refusal(response):
                raise DecidendiError(f"{address}: refused ({how}); download it in a browser instead")
            if response.status_code != 200:
                raise DecidendiError(f"{address}: HTTP {response.status_code}")
            _save(response, stream.buffer, PurePosixPath(file).suffix, address)
    except httpx.RequestError as error:
        raise DecidendiError(f"{address}: {failure(error)}; try again") from None


def _save(response: httpx.Response, file: BinaryIO, suffix: str, address: str) -> None:
    head = tail = b""
    for chunk in response.iter_bytes(2**20):
        file.write(chunk)
        head, tail = head or chunk, (tail + chunk)[-_TAIL_BYTES:]
        if file.tell() > MOST_BYTES:
            raise DecidendiError(f"{address}: is over the limit of {MOST_BYTES // 10**9} GB")
    # A proxy's error page comes with status 200 too, and must not be cached as the corpus.
    opening, closing = _SIGNATURES[suffix]
    if not head.startswith(opening) or closing not in tail[len(opening) :]:
        raise DecidendiError(f"{address}: the reply is not a whole {suffix} file; try again")


def _copy_anonymised(whole: Path, target: Path) -> None:
    """The archive holds both variants. A zip of its own lets a path alone say which is meant."""
    archive = Archive(whole)
    names = echr2019.members(archive, echr2019.ANONYMISED)
    if not names:
        raise DecidendiError(f"{whole}: has no anonymised cases, in EN_train{echr2019.ANONYMISED} and so on")
    with atomic_write(target) as stream, zipfile.ZipFile(stream.buffer, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in names:
            copy.writestr(name, archive.read(name))
