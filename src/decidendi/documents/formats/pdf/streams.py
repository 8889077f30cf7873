"""How large a PDF's streams are once inflated. PDFium inflates each one whole, with no limit of its own."""

import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

from decidendi.documents.limits import MAX_OFFICE_BYTES, check_unpacked
from decidendi.errors import DecidendiError

_STREAM = re.compile(rb"(?<!end)stream[ \t]?(?:\r\n|\r|\n)")
_PICTURE = re.compile(rb"/Subtype\s{0,9}/Image\b")
# Deflate packs about a thousand to one at most, so a chunk inflates to some 16 MB.
_CHUNK = 1 << 14
_MOST_LAYERS = 100


def check_streams(data: bytes, source: str) -> None:
    """Pictures do not count, as they are not read. A stream that is encrypted or not deflated is not seen."""
    for inflated in accumulate(_sizes(data)):
        check_unpacked(inflated, len(data), source)
        if inflated > MAX_OFFICE_BYTES:
            raise DecidendiError(
                f"{source}: unpacks to over {MAX_OFFICE_BYTES // 10**6} MB, "
                "the limit for a PDF without its pictures; save it as text"
            )


def _sizes(data: bytes) -> Iterator[int]:
    position = 0
    while stream := _STREAM.search(data, position):
        entries = data[position : stream.start()].rpartition(b"obj")[2]
        position = stream.end()
        if _PICTURE.search(entries):
            continue
        layers = [zlib.decompressobj() for _ in range(min(entries.count(b"/Fl"), _MOST_LAYERS) or 1)]
        with suppress(zlib.error):
            while not layers[0].eof and (chunk := data[position : position + _CHUNK]):
                yield from _inflating(chunk, layers)
                position += len(chunk) - len(layers[0].unused_data)


def _inflating(packed: bytes, layers: Sequence["zlib._Decompress"]) -> Iterator[int]:
    """The size of each piece as it comes out, in a stream that may have been deflated several times."""
    for start in range(0, len(packed), _CHUNK):
        if not layers or layers[0].eof:
            return
        unpacked = layers[0].decompress(packed[start : start + _CHUNK])
        yield len(unpacked)
        yield from _inflating(unpacked, layers[1:])
