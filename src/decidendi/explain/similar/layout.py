"""The files of an index folder."""

import json
import zlib

from pydantic import TypeAdapter

from decidendi.courts.preparation import Prepared
from decidendi.explain.similar.decided import Decided
from decidendi.runtime.manifest import Frozen
from decidendi.runtime.stored import FolderFormat

FORMAT_VERSION = 1
CASES, VECTORS, SENTENCES, MODEL = "cases.json", "vectors.safetensors", "sentences.bin", "model"
CASE_LIST = TypeAdapter(tuple[Decided, ...])


class IndexManifest(Frozen):
    format_version: int = FORMAT_VERSION
    corpus: str
    credit: str
    court: str | None
    """Whose preparation the cases had, and a query gets."""
    target: str | None
    """The multi-label target by which the model in the folder tells a query's articles. None: no model."""
    files: dict[str, int] = {}


FORMAT = FolderFormat("index", "index.json", IndexManifest, FORMAT_VERSION)


def pack_sentences(prepared: Prepared) -> bytes:
    paragraphs = [prepared.paragraph_at(start) if prepared.numbered else None for start, _ in prepared.spans]
    return zlib.compress(json.dumps([prepared.sentences, paragraphs]).encode(), level=3)


def unpack_sentences(packed: bytes) -> tuple[list[str], list[int | None]]:
    """The sentences, and the case's own number for the paragraph of each."""
    sentences, paragraphs = json.loads(zlib.decompress(packed))
    return sentences, paragraphs
