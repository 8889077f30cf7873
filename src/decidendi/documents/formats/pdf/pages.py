"""Each page's lines and where they stand. The only module that talks to PDFium."""

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate, groupby, repeat
from typing import Any

from decidendi.documents.limits import MAX_CHARACTERS, MAX_PAGES, TOO_LONG
from decidendi.errors import DecidendiError

# PDFium is not thread-safe, even across documents.
_LOCK = threading.Lock()
# PDFium gives U+0002 for a hyphen that ends a line, and leaves out the line break.
_LINE = re.compile(r"[^\s\x00][^\r\n\x02]*\x02?")
_DIGITS = re.compile(r"(?<!\d)\d{1,3}(?!\d)")
_LETTER = re.compile(r"[^\W\d_]")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_SPELLING = str.maketrans({"\x02": "-", "\x00": None, **_LIGATURES})


@dataclass(frozen=True)
class Line:
    """Lengths are in points, with the text turned upright."""

    text: str
    left: float
    right: float
    baseline: float
    """Greater further up the page."""
    size: float
    marks: tuple[tuple[int, int], ...] = ()
    """The raised numbers in `text`, which may call footnotes."""


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    bottom: float
    top: float
    pictured: bool
    """A picture covers much of it."""


def read_pages(data: bytes, source: str) -> list[Page]:
    import pypdfium2 as pdfium

    with _LOCK:
        try:
            with closing(pdfium.PdfDocument(data)) as pdf:
                if len(pdf) > MAX_PAGES:
                    raise DecidendiError(f"{source}: is over the limit of {MAX_PAGES:,} pages")
                pages, characters = [], 0
                for page in pdf:
                    # Closed here, or the garbage collector would do it later, outside the lock.
                    with closing(page), closing(page.get_textpage()) as text:
                        if (characters := characters + text.count_chars()) > MAX_CHARACTERS:
                            raise DecidendiError(f"{source}: {TOO_LONG}")
                        pages.append(_page(page, _Glyphs(text)))
                return pages
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                cause = "is encrypted; open it with its password, and save or print a copy without one"
            else:
                cause = "is a damaged PDF, or is cut short; download or export it again"
            raise DecidendiError(f"{source}: {cause}") from None


class _Glyphs:
    """A page's characters, by their index in `text`."""

    def __init__(self, page: Any) -> None:
        from pypdfium2 import raw

        self._raw, self._page, self._handle = raw, page, page.raw
        # One by one, since the text that PDFium gives in bulk is not indexed as its characters are.
        codes = map(raw.FPDFText_GetUnicode, repeat(self._handle), range(page.count_chars()))
        self.text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])

    def angle(self, index: int) -> int:
        matrix = self._matrix(index)
        return round(math.degrees(math.atan2(matrix.b, matrix.a)) / 10) * 10 % 360

    def size(self, index: int) -> float:
        matrix = self._matrix(index)
        nominal: float = self._raw.FPDFText_GetFontSize(self._handle, index)
        return abs(nominal) * math.hypot(matrix.c, matrix.d)

    def origin(self, index: int, angle: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        self._raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        return _turned(x.value, y.value, angle)

    def right(self, index: int, angle: int) -> float:
        left, bottom, right, top = self._page.get_charbox(index)
        return max(_turned(left, bottom, angle)[0], _turned(right, top, angle)[0])

    def _matrix(self, index: int) -> Any:
        matrix = self._raw.FS_MATRIX()
        self._raw.FPDFText_GetMatrix(self._handle, index, matrix)
        return matrix


def _page(page: Any, glyphs: _Glyphs) -> Page:
    from pypdfium2 import raw

    runs = list(_runs(glyphs))
    angles = [glyphs.angle(start) for start, _ in runs]
    written = Counter({0: 0})
    for (start, end), angle in zip(runs, angles, strict=True):
        written[angle] += end - start
    # Text that runs another way is a watermark, or a stamp in the margin.
    upright = max(written, key=written.__getitem__)
    runs = [run for run, angle in zip(runs, angles, strict=True) if angle == upright]
    lines = [_line(glyphs, pieces, upright) for pieces in _on_one_line(glyphs, runs, upright)]

    left, bottom, right, top = page.get_bbox()
    edges = sorted([_turned(left, bottom, upright)[1], _turned(right, top, upright)[1]])
    few = sum(written.values()) < 1000
    pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=3) if few else ()
    covered = sum((r - x) * (t - y) for x, y, r, t in (picture.get_bounds() for picture in pictures))
    pictured = covered > 0.4 * (right - left) * (top - bottom)
    return Page(_in_reading_order([line for line in lines if line.text]), edges[0], edges[1], pictured)


def _runs(glyphs: _Glyphs) -> Iterator[tuple[int, int]]:
    """PDFium's lines, cut where it has joined text that runs different ways."""
    for run in _LINE.finditer(glyphs.text):
        start, end = run.start(), run.start() + len(run[0].rstrip())
        if glyphs.angle(start) == glyphs.angle(end - 1):
            yield start, end
            continue
        printed = (index for index in range(start, end) if not glyphs.text[index].isspace())
        for _, group in groupby(printed, glyphs.angle):
            indexes = list(group)
            yield indexes[0], indexes[-1] + 1


def _in_reading_order(lines: list[Line]) -> list[Line]:
    """A text box is drawn last, wherever it stands. Many lines out of order are a second column, and stay."""
    lowest = accumulate((line.baseline for line in lines), min)
    beside = sum(
        line.baseline > low + line.size and len(line.text) > 20
        for line, low in zip(lines, lowest, strict=True)
    )
    return lines if beside > 3 else sorted(lines, key=lambda line: -round(line.baseline))


def _on_one_line(glyphs: _Glyphs, runs: list[tuple[int, int]], angle: int) -> Iterator[list[tuple[int, int]]]:
    """PDFium also breaks a line after a raised character."""
    pieces: list[tuple[int, int]] = []
    for start, end in runs:
        if pieces:
            last = pieces[-1][1] - 1
            (x, y), (last_x, last_y) = glyphs.origin(start, angle), glyphs.origin(last, angle)
            if x < last_x or abs(y - last_y) > 0.6 * max(glyphs.size(start), glyphs.size(last)):
                yield pieces
                pieces = []
        pieces.append((start, end))
    if pieces:
        yield pieces


def _line(glyphs: _Glyphs, pieces: list[tuple[int, int]], angle: int) -> Line:
    first, last = pieces[0][0], pieces[-1][1] - 1
    # Several letters are asked, since any one may be raised or a small capital.
    starts = (first, (2 * first + last) // 3, (first + 2 * last) // 3)
    letters = [found.start() for at in starts if (found := _LETTER.search(glyphs.text, at, last + 1))]
    typical = max(letters or [first], key=glyphs.size)
    size, baseline = glyphs.size(typical), glyphs.origin(typical, angle)[1]
    left, right = glyphs.origin(first, angle)[0], glyphs.right(last, angle)

    text, marks, previous = "", [], first
    for start, end in pieces:
        if text and glyphs.origin(start, angle)[0] - glyphs.right(previous, angle) > 0.2 * size:
            text += " "
        for number in _DIGITS.finditer(glyphs.text, start, end):
            at = number.start()
            if glyphs.size(at) < 0.9 * size and glyphs.origin(at, angle)[1] > baseline + 0.15 * size:
                text += _spelt(glyphs.text[start:at])
                marks.append((len(text), len(text) + len(number[0])))
                start = at
        text += _spelt(glyphs.text[start:end])
        previous = end - 1
    return Line(text.rstrip(), left, right, baseline, size, tuple(marks))


def _spelt(text: str) -> str:
    # Where PDFium counts UTF-16 units, a rare character comes as two halves.
    return text.translate(_SPELLING).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _turned(x: float, y: float, angle: int) -> tuple[float, float]:
    if not angle:
        return x, y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, y * cos - x * sin


def body_size(pages: list[Page]) -> float:
    """The size of type in which most of the text is set."""
    sizes = Counter({0.0: 0})
    for page in pages:
        for line in page.lines:
            sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__)
