"""Writers of the formats that the readers are tested on."""

import io
import textwrap
import zipfile
from html import escape

import pytest

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


class Write:
    @staticmethod
    def zip(files):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return packed.getvalue()

    @classmethod
    def docx(cls, body, styles="", numbering=""):
        parts = {"document": f"<w:body>{body}</w:body>", "styles": styles, "numbering": numbering}
        return cls.zip(
            {f"word/{name}.xml": f"<w:{name} {WORD}>{xml}</w:{name}>" for name, xml in parts.items()}
        )

    @staticmethod
    def paragraph(text, properties=""):
        return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"

    @staticmethod
    def line(text, y, x=72, size=10):
        """Courier, whose letters are all 0.6 of its size wide."""
        return f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET\n"

    @staticmethod
    def pdf(pages, trailer=""):
        """Each page is what it draws. `/Scan Do` draws a picture."""
        font = "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>"
        scan = (
            "<< /Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8 /Length 1 >>"
        )
        kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
        objects = [
            "<< /Type /Catalog /Pages 2 0 R >>",
            f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 595 842] "
            f"/Resources << /Font << /F {font} >> /XObject << /Scan 3 0 R >> >> >>",
            f"{scan} stream\nx\nendstream",
        ]
        for drawn in pages:
            objects.append(f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R >>")
            objects.append(f"<< /Length {len(drawn)} >> stream\n{drawn}\nendstream")
        file, places = "%PDF-1.4\n", ""
        for number, one in enumerate(objects, start=1):
            places += f"{len(file):010} 00000 n \n"
            file += f"{number} 0 obj {one} endobj\n"
        count = len(objects) + 1
        end = f"trailer << /Size {count} /Root 1 0 R {trailer} >>\nstartxref\n{len(file)}\n%%EOF"
        return f"{file}xref\n0 {count}\n0000000000 65535 f \n{places}{end}".encode()

    @classmethod
    def printed(cls, paragraphs, width=70, gap=6, lowest=400):
        """As a word processor prints them: wrapped, under a running head and over a page number."""
        pages, y = [""], 760
        for paragraph in paragraphs:
            for text in textwrap.wrap(paragraph, width, break_long_words=False):
                if y < lowest:
                    pages, y = [*pages, ""], 760
                pages[-1] += cls.line(text, y)
                y -= 12
            y -= gap
        head = cls.line("ASH v. RURITANIA JUDGMENT", 800, x=200, size=8)
        return cls.pdf(
            [
                head + page + cls.line(f"Page {n} of {len(pages)}", 40, x=260)
                for n, page in enumerate(pages, 1)
            ]
        )


@pytest.fixture(scope="session")
def write():
    return Write


@pytest.fixture(scope="session")
def upload():
    """The texts in a file, with the message in place of each that fails."""
    from decidendi.documents import Document, read_bytes

    def upload(data, name, *columns):
        data = data.encode() if isinstance(data, str) else data
        return [
            one.text if isinstance(one, Document) else str(one) for one in read_bytes(data, name, *columns)
        ]

    return upload
