"""Plain text."""

import io

from decidendi.documents.document import Document
from decidendi.documents.limits import MAX_CHARACTERS
from decidendi.documents.lines import read_pieces


def read_text(stream: io.BufferedReader, source: str) -> Document:
    text = io.StringIO(newline="")
    for piece in read_pieces(stream, source):
        text.write(piece)
        if text.tell() > MAX_CHARACTERS:
            # Enough for the caller to refuse it. A pipe or a gzip file does not tell its size beforehand.
            break
    return Document(text.getvalue())
