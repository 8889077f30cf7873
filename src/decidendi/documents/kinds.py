"""Which format a file has. Its first bytes count for more than its name, which is often wrong."""

import io
import re
from collections.abc import Collection
from pathlib import PurePosixPath

from decidendi.documents.formats import DOCUMENT_READERS, TABLE_READERS
from decidendi.documents.formats.docx import MAIN_PART
from decidendi.documents.limits import MAX_BYTES
from decidendi.errors import DecidendiError

GZIP = b"\x1f\x8b"
ZIP = ".zip"

_SIGNATURES = {b"%PDF-": ".pdf", b"PK\x03\x04": ZIP, b"PK\x05\x06": ZIP, b"PAR1\x15": ".parquet"}
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_HTML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|style)\b", re.I
)
_JSON_ARRAY = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*\{")
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"')
_AS_DOCX = "open it in Word or LibreOffice and save it as .docx"
_AS_XLSX = "open it in Excel or LibreOffice and save it as .xlsx"
_OLD_WORD = f"is an old Word file (.doc); {_AS_DOCX}"
_OLD_EXCEL = f"is an old Excel file (.xls); {_AS_XLSX}"
_RTF = f"is an RTF file; {_AS_DOCX}"
_PICTURE = "is a picture; run OCR on it first, for instance with tesseract"
_REFUSED_STARTS = {b"{\\rtf": _RTF} | dict.fromkeys(
    (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*"), _PICTURE
)
_REFUSED_NAMES = {
    ".doc": _OLD_WORD,
    ".xls": _OLD_EXCEL,
    ".rtf": _RTF,
    ".xml": "is XML; save the case as text, .docx or HTML",
    **dict.fromkeys((".mht", ".mhtml"), "is a web archive; save the page as HTML"),
    **dict.fromkeys(
        (".tar", ".tgz", ".7z", ".rar"), "is an archive other than zip; unpack it and name the folder"
    ),
    **dict.fromkeys((".docx", ".xlsx", ZIP), "is damaged, or is not what its name says"),
}
# The names of the streams in a compound file, which tell what made it.
_COMPOUND_STREAMS = {
    "EncryptedPackage": "is encrypted; open it with its password, and save a copy without one",
    "WordDocument": _OLD_WORD,
    "Workbook": _OLD_EXCEL,
}


def suffix_of(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def kind_of(stream: io.BufferedReader, name: str, source: str) -> str:
    """A key of a table of readers, or ZIP. Any other name is text, as "Smith v. Jones" has a suffix."""
    head, suffix = stream.peek(1024)[:1024], suffix_of(name)
    if not head:
        return suffix if suffix in (".csv", ".tsv", ".jsonl") else ".txt"
    for signature, kind in _SIGNATURES.items():
        if head.startswith(signature):
            return kind
    if head.startswith(_COMPOUND_FILE):
        data = stream.read(MAX_BYTES)
        causes = (cause for part, cause in _COMPOUND_STREAMS.items() if part.encode("utf-16-le") in data)
        raise DecidendiError(f"{source}: {next(causes, _OLD_EXCEL if 'xls' in suffix else _OLD_WORD)}")
    if _HTML.match(head) and suffix not in TABLE_READERS:
        return ".html"
    if suffix in (".jsonl", ".ndjson") and _JSON_ARRAY.match(head):
        return ".json"
    refusals = (cause for start, cause in _REFUSED_STARTS.items() if head.startswith(start))
    if cause := next(refusals, _REFUSED_NAMES.get(suffix)):
        raise DecidendiError(f"{source}: {cause}")
    if suffix in DOCUMENT_READERS or suffix in TABLE_READERS:
        return suffix
    # Standard input has no name, and records piped into it are not one case.
    return ".json" if _JSON.match(head) else ".txt"


def kind_of_zip(names: Collection[str], source: str) -> str:
    if any(map(MAIN_PART.fullmatch, names)):
        return ".docx"
    if "xl/workbook.xml" in names:
        return ".xlsx"
    if "[Content_Types].xml" in names or "mimetype" in names or "Index/Document.iwa" in names:
        raise DecidendiError(f"{source}: is another program's document; save it as .docx, .xlsx or PDF")
    return ZIP
