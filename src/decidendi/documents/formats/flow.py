"""Marked-up text, written out as a reader sees it: a paragraph or a table's row on each line."""

import io

from decidendi.documents.document import Document
from decidendi.documents.limits import MAX_CHARACTERS, TOO_LONG
from decidendi.errors import DecidendiError


class Flow:
    def __init__(self, source: str) -> None:
        self._source = source
        self._text = io.StringIO(newline="")
        self._gap = ""
        self._in_new_cell = False
        self._row_start = 0

    def write(self, text: str) -> None:
        words = text.strip()
        if not words:
            self._gap = self._gap or text[:1]
            return
        start = text.index(words[0])
        self._text.write((self._gap or text[:start]) + words if self._text.tell() else words)
        self._gap, self._in_new_cell = text[start + len(words) :], False
        if self._text.tell() > MAX_CHARACTERS:
            raise DecidendiError(f"{self._source}: {TOO_LONG}")

    def break_line(self) -> None:
        if not self._in_new_cell:
            self._gap = "\n"

    def start_row(self) -> None:
        """Also ends a table."""
        self._gap, self._in_new_cell = "\n", False
        self._row_start = self._text.tell()

    def start_cell(self) -> None:
        if self._text.tell() > self._row_start:
            self._gap, self._in_new_cell = "\t", True

    def document(self) -> Document:
        return Document(self._text.getvalue() + "\n")
