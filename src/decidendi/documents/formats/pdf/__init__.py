"""PDF: the lines of each page, less their furniture, become paragraphs again."""

import io

from decidendi.documents.document import Document
from decidendi.documents.formats.pdf.furniture import strip_furniture
from decidendi.documents.formats.pdf.pages import Page, read_pages
from decidendi.documents.formats.pdf.reflow import reflow
from decidendi.documents.formats.pdf.streams import check_streams
from decidendi.documents.limits import read_whole
from decidendi.errors import DecidendiError

# A scan may carry a little text: a stamp, a case number, the name of the scanner's program.
_MOST_WORDS_ON_A_SCAN = 20
# Room for a cover, a photograph or a page of signatures. Any more, and the case would be judged in part.
_MOST_SCANNED = 0.2


def read_pdf(stream: io.BufferedReader, source: str) -> Document:
    data = read_whole(stream, source)
    check_streams(data, source)
    pages = strip_furniture(read_pages(data, source))
    scanned = [number for number, page in enumerate(pages, start=1) if _is_scan(page)]
    if not any(page.lines for page in pages) or len(scanned) == len(pages):
        cause = "has no text layer, as a scan has none"
    elif len(scanned) > max(1, _MOST_SCANNED * len(pages)) or 2 * len(scanned) >= len(pages):
        cause = f"{len(scanned)} of its {len(pages)} pages, from page {scanned[0]}, are scans with no text"
    else:
        return reflow(pages)
    raise DecidendiError(f"{source}: {cause}; run OCR on it first, for instance with ocrmypdf")


def _is_scan(page: Page) -> bool:
    return page.pictured and sum(len(line.text.split()) for line in page.lines) <= _MOST_WORDS_ON_A_SCAN
