"""Plain text."""

import io

from decidendi.documents.document import Document
from decidendi.documents.limits import MAX_CHARACTERS
from decidendi.documents.lines import read_lines


def read_text(stream: io.BufferedReader, source: str) -> Document:
    text = io.StringIO(newline="")
    for line in read_lines(stream, source):
        text.write(line)
        if text.tell() > MAX_CHARACTERS:
            # Enough for the caller to refuse it. A pipe or a gzip file does not tell its size beforehand.
            break
    return Document(text.getvalue())
