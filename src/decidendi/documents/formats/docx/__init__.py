"""Word: the body's text as Word shows it, changes accepted, without contents, headers or footnotes."""

import io
import re
import zipfile
from dataclasses import dataclass, field, replace
from xml.parsers import expat

from decidendi.documents.document import Document
from decidendi.documents.formats.docx.numbering import Numbering
from decidendi.documents.formats.docx.styles import Style, Styles, is_on, read_part
from decidendi.documents.formats.flow import Flow
from decidendi.documents.packing import check_office_file
from decidendi.errors import DecidendiError

MAIN_PART = re.compile(r"word/document\d*\.xml")

# Deleted text, formatting before a change, and the second copy of a text box, which is for old programs.
_UNSEEN = frozenset({"del", "moveFrom", "pPrChange", "rPrChange", "Fallback"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}


def read_docx(stream: io.BufferedReader, source: str) -> Document:
    with zipfile.ZipFile(stream) as package:
        check_office_file(package, source)
        styles = Styles(read_part(package, "word/styles.xml", source))
        body = _Body(styles, Numbering(read_part(package, "word/numbering.xml", source)), source)
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = body.start, body.end
        parser.CharacterDataHandler = body.text
        with package.open(min(filter(MAIN_PART.fullmatch, package.namelist()))) as part:
            while chunk := part.read(1 << 20):
                parser.Parse(chunk)
        parser.Parse(b"", True)
        document = body.flow.document()
        if document.text.isspace() and any("/media/" in name for name in package.namelist()):
            raise DecidendiError(f"{source}: has pictures but no text; run OCR on them first")
    return document


@dataclass
class _Paragraph:
    style: Style = field(default_factory=Style)
    counter: str = ""
    """Its automatic number, until that is written."""
    hidden_run: bool = False
    capital_run: bool = False


class _Body:
    """No tree is built: Word spends tens of bytes of markup on a character."""

    def __init__(self, styles: Styles, numbering: Numbering, source: str) -> None:
        self.flow = Flow(source)
        self._styles, self._numbering = styles, numbering
        self._open = [""]
        self._unseen = 0
        # A text box's paragraphs stand within another paragraph.
        self._paragraphs = [_Paragraph()]

    def start(self, name: str, attributes: dict[str, str]) -> None:
        namespace, _, tag = name.rpartition(" ")
        if self._unseen or tag in _UNSEEN:
            self._unseen += 1
            return
        tag = tag if "wordprocessingml" in namespace else ""
        parent, paragraph = self._open[-1], self._paragraphs[-1]
        self._open.append(tag)
        value = attributes.get(f"{namespace} val")
        if tag == "p":
            self._paragraphs.append(_Paragraph())
            self.flow.break_line()
        elif tag == "r":
            paragraph.hidden_run, paragraph.capital_run = False, paragraph.style.capitals
        elif parent == "r" and tag in _CHARACTERS:
            self._write(_CHARACTERS[tag])
        elif tag in ("br", "cr"):
            self.flow.break_line()
        elif tag == "tr":
            self.flow.start_row()
        elif tag == "tc":
            self.flow.start_cell()
        elif tag == "vanish":
            paragraph.hidden_run = is_on(value)
        elif tag == "caps":
            paragraph.capital_run = is_on(value)
        elif tag == "pStyle":
            paragraph.style = self._styles[value or ""]
        elif tag == "numId":
            paragraph.style = replace(paragraph.style, list=value)
        elif tag == "ilvl":
            paragraph.style = replace(paragraph.style, level=int(value or 0))

    def end(self, name: str) -> None:
        if self._unseen:
            self._unseen -= 1
            return
        tag, paragraph = self._open.pop(), self._paragraphs[-1]
        if tag == "pPr":
            paragraph.counter = self._numbering.count(paragraph.style)
        elif tag == "p":
            self._paragraphs.pop()
            self.flow.break_line()
        elif tag == "tbl":
            self.flow.start_row()

    def text(self, text: str) -> None:
        # A field's value is in w:t like any text, and its instruction is not.
        if self._open[-1] == "t" and not self._unseen:
            self._write(text)

    def _write(self, text: str) -> None:
        paragraph = self._paragraphs[-1]
        if not (paragraph.hidden_run or paragraph.style.contents):
            text = text.upper() if paragraph.capital_run else text
            self.flow.write(paragraph.counter + text.replace("\xad", ""))
            paragraph.counter = ""
