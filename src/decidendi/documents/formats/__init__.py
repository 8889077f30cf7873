"""One reader for each file format. A new format is one file here, and one line in a table below."""

import io
from collections.abc import Callable, Iterator

from decidendi.documents.columns import Columns
from decidendi.documents.document import Document
from decidendi.documents.formats import delimited, docx, html, json, jsonl, parquet, pdf, text, xlsx
from decidendi.documents.row import Row
from decidendi.errors import DecidendiError

DocumentReader = Callable[[io.BufferedReader, str], Document]
"""From a file's bytes, and its name for messages, to its text."""
TableReader = Callable[[io.BufferedReader, str, Columns], Iterator[Row | DecidendiError]]
"""Yields the error of a bad row and goes on; raises where the rest cannot be read."""

DOCUMENT_READERS: dict[str, DocumentReader] = {
    ".txt": text.read_text,
    ".pdf": pdf.read_pdf,
    ".docx": docx.read_docx,
    ".html": html.read_html,
    ".htm": html.read_html,
    ".xhtml": html.read_html,
}
TABLE_READERS: dict[str, TableReader] = {
    ".csv": delimited.read_csv,
    ".tsv": delimited.read_tsv,
    ".xlsx": xlsx.read_xlsx,
    ".json": json.read_json,
    ".jsonl": jsonl.read_jsonl,
    ".ndjson": jsonl.read_jsonl,
    ".parquet": parquet.read_parquet,
}
