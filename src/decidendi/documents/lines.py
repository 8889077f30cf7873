"""Bytes become lines of text, with their line ends as they are."""

import io
from collections.abc import Iterator

from decidendi.documents.limits import MAX_BYTES
from decidendi.errors import DecidendiError

_HEAD_BYTES = 4096
_CONTROL = frozenset(map(chr, range(32))) - frozenset("\t\n\v\f\r\x1a")
_OTHER_FORMATS = {
    "%PDF-": "a PDF file",
    "{\\rtf": "an RTF file",
    "PK\x03\x04": "a zip or Office file",
    "\x1f\x8b": "a gzip file without .gz in its name",
}


def read_lines(stream: io.BufferedReader, source: str) -> Iterator[str]:
    # Not charset-normalizer: it ranks encodings by how the text looks, and takes some UTF-8 for Windows-1252.
    from bs4.dammit import EncodingDetector, UnicodeDammit

    head = stream.peek(_HEAD_BYTES)[:_HEAD_BYTES]
    unmarked, marked_encoding = EncodingDetector.strip_byte_order_mark(head)
    stream.read(len(head) - len(unmarked))
    # Latin-1 keeps every byte, so each line can be decoded on its own and a table need not fit in memory.
    encoding = marked_encoding or "latin-1"
    _refuse_binary(unmarked.decode(encoding, "replace"), source)
    with io.TextIOWrapper(stream, encoding, errors="replace", newline="") as text:
        while line := text.readline(MAX_BYTES + 1):
            if len(line) > MAX_BYTES:
                raise DecidendiError(
                    f"{source}: has a line of over {MAX_BYTES // 10**6} MB; reading stopped there"
                )
            if marked_encoding or line.isascii():
                yield line
            else:
                decoded = UnicodeDammit(line.encode("latin-1"), ["utf-8", "windows-1252", "latin-1"])
                yield decoded.unicode_markup or ""


def _refuse_binary(head: str, source: str) -> None:
    for signature, kind in _OTHER_FORMATS.items():
        if head.startswith(signature):
            raise DecidendiError(f"{source}: is {kind}, not text; save it as UTF-8 text")
    # Text copied from a PDF has the odd control character; one random byte in ten is one.
    if sum(character in _CONTROL for character in head) > len(head) / 20:
        raise DecidendiError(
            f"{source}: is binary (or UTF-16 with no byte-order mark); save it as UTF-8 text"
        )
