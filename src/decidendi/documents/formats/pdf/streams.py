"""How large a PDF's streams are once inflated. PDFium inflates each one whole, with no limit of its own."""

import re
import zlib

from decidendi.documents.limits import MAX_OFFICE_BYTES, check_unpacked
from decidendi.errors import DecidendiError

_STREAM = re.compile(rb"(?<!end)stream[ \t]?(?:\r\n|\r|\n)")
_PICTURE = re.compile(rb"/Subtype\s{0,9}/Image\b")
# Deflate packs about a thousand to one at most, so a chunk inflates to some 16 MB.
_CHUNK = 1 << 14


def check_streams(data: bytes, source: str) -> None:
    """Pictures do not count, as they are not read. A stream that is encrypted or not deflated is not seen."""
    inflated = position = 0
    while stream := _STREAM.search(data, position):
        entries = data[position : stream.start()].rpartition(b"obj")[2]
        position = stream.end()
        if _PICTURE.search(entries):
            continue
        inflater = zlib.decompressobj()
        while not inflater.eof and (chunk := data[position : position + _CHUNK]):
            try:
                inflated += len(inflater.decompress(chunk))
            except zlib.error:
                break
            position += len(chunk) - len(inflater.unused_data)
            check_unpacked(inflated, len(data), source)
            if inflated > MAX_OFFICE_BYTES:
                raise DecidendiError(
                    f"{source}: unpacks to over {MAX_OFFICE_BYTES // 10**6} MB, "
                    "the limit for a PDF without its pictures; save it as text"
                )
