"""Bytes become text, with their line ends as they are."""

import io
from collections.abc import Callable, Iterator
from typing import TextIO

from decidendi.documents.limits import MAX_BYTES
from decidendi.errors import DecidendiError

_HEAD_BYTES = 4096
_PIECE = 4096
_CONTROL = frozenset(map(chr, range(32))) - frozenset("\t\n\v\f\r\x1a")
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]


def read_lines(stream: io.BufferedReader, source: str) -> Iterator[str]:
    def line(text: TextIO) -> str:
        if len(found := text.readline(MAX_BYTES + 1)) > MAX_BYTES:
            raise DecidendiError(
                f"{source}: has a line of over {MAX_BYTES // 10**6} MB; reading stopped there"
            )
        return found

    return _decoded(stream, source, line)


def read_pieces(stream: io.BufferedReader, source: str) -> Iterator[str]:
    """As `read_lines`, but a long line comes in pieces, so that it may have any length."""

    def piece(text: TextIO) -> str:
        parts = [text.readline(_PIECE)]
        # On to an ASCII byte, so that no character is cut in two.
        while not parts[-1][-1:].isascii() and len(parts) < MAX_BYTES // _PIECE:
            parts.append(text.readline(_PIECE))
        return "".join(parts)

    return _decoded(stream, source, piece)


def decode_html(data: bytes, source: str) -> str:
    """A page may also name its encoding. Browsers take Latin-1 to mean Windows-1252."""
    from bs4.dammit import EncodingDetector, UnicodeDammit

    declared = EncodingDetector.find_declared_encoding(data, is_html=True)
    named = [declared] if declared and declared not in ("iso-8859-1", "utf-16") else []
    text = UnicodeDammit(data, user_encodings=["utf-8", *named, *_ENCODINGS]).unicode_markup or ""
    _refuse_binary(text[:_HEAD_BYTES], source)
    return text


def _decoded(stream: io.BufferedReader, source: str, take: Callable[[TextIO], str]) -> Iterator[str]:
    # Not charset-normalizer: it ranks encodings by how the text looks, and takes some UTF-8 for Windows-1252.
    from bs4.dammit import EncodingDetector, UnicodeDammit

    head = stream.peek(_HEAD_BYTES)[:_HEAD_BYTES]
    unmarked, marked_encoding = EncodingDetector.strip_byte_order_mark(head)
    stream.read(len(head) - len(unmarked))
    # Latin-1 keeps every byte, so each line can be decoded on its own and a table need not fit in memory.
    encoding = marked_encoding or "latin-1"
    _refuse_binary(unmarked.decode(encoding, "replace"), source)
    with io.TextIOWrapper(stream, encoding, errors="replace", newline="") as text:
        while line := take(text):
            if marked_encoding or line.isascii():
                yield line
            else:
                yield UnicodeDammit(line.encode("latin-1"), _ENCODINGS).unicode_markup or ""


def _refuse_binary(head: str, source: str) -> None:
    # Text copied from a PDF has the odd control character; one random byte in ten is one.
    if sum(character in _CONTROL for character in head) > len(head) / 20:
        raise DecidendiError(
            f"{source}: is binary (or UTF-16 with no byte-order mark); save it as UTF-8 text"
        )
