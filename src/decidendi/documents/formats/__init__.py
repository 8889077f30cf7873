"""One reader for each file format. A new format is one file here, and one line in a table below."""

import io
from collections.abc import Callable, Iterator

from decidendi.documents.document import Document
from decidendi.documents.formats import delimited, jsonl, pdf, text
from decidendi.documents.row import Row
from decidendi.errors import DecidendiError

DocumentReader = Callable[[io.BufferedReader, str], Document]
"""From a file's bytes, and its name for messages, to its text."""
TableReader = Callable[[io.BufferedReader, str], Iterator[Row | DecidendiError]]
"""Yields the error of a bad row and goes on; raises where the rest cannot be read."""

DOCUMENT_READERS: dict[str, DocumentReader] = {
    ".txt": text.read_text,
    ".pdf": pdf.read_pdf,
}
TABLE_READERS: dict[str, TableReader] = {
    ".csv": delimited.read_csv,
    ".tsv": delimited.read_tsv,
    ".jsonl": jsonl.read_jsonl,
    ".ndjson": jsonl.read_jsonl,
}
NOT_PLAIN_TEXT = frozenset(
    {".doc", ".docx", ".odt", ".pdf", ".rtf", ".htm", ".html", ".xml"}
    | {".json", ".parquet", ".xls", ".xlsx", ".zip"}
)
"""Refused unless they have a reader. Any other suffix is read as text, since "Smith v. Jones" has one."""
