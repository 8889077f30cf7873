"""HTML: the text that a browser shows, without the site around it."""

import io
import re
from dataclasses import dataclass
from html.parser import HTMLParser

from decidendi.documents.document import Document
from decidendi.documents.formats.counters import spell_counter
from decidendi.documents.formats.flow import Flow
from decidendi.documents.limits import read_whole
from decidendi.documents.lines import decode_html
from decidendi.errors import DecidendiError

_BLOCKS = re.compile(
    r"address|article|aside|blockquote|br|caption|center|d[dlt]|details|div|figcaption|figure|footer|h[1-6r]"
    r"|header|li|main|[ou]l|p|pre|section|summary"
)
_UNSEEN = frozenset(
    {"button", "nav", "noscript", "script", "select", "style", "svg", "template", "title", "xml"}
)
_NO_END_TAG = re.compile(r"area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_END_TAG_OPTIONAL = frozenset({"dd", "dt", "li", "p", "td", "th", "tr"})
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
# Footnotes and their calls, as Word, HUDOC and LibreOffice name them.
_FOOTNOTE = re.compile(r"#?(?:_?(?:ftn|edn)|sd(?:foot|end)note)\d")
_UNSEEN_ROLES = frozenset(
    {"banner", "contentinfo", "doc-endnotes", "doc-footnote", "doc-noteref", "navigation"}
)
_TAG = re.compile(r"<[a-zA-Z][^>]*")
_MOST_IN_A_TAG = 200_000
_SPACES = re.compile(r"[ \t\r\n\f]+")

_Attributes = dict[str, str | None]


def read_html(stream: io.BufferedReader, source: str) -> Document:
    markup, page = decode_html(read_whole(stream, source), source), _Page(source)
    # The parser takes hundreds of bytes of memory for each word inside a tag.
    for tag in _TAG.finditer(markup):
        if (
            tag.end() - tag.start() > _MOST_IN_A_TAG
            and len(tag[0].split(None, _MOST_IN_A_TAG)) > _MOST_IN_A_TAG
        ):
            raise DecidendiError(f"{source}: is damaged: it has a tag that never ends")
    # Never closed: that would parse an unfinished tag again and again. A last tag brings out the last text.
    page.feed(markup + "<br>")
    main = page.main.document()
    return page.whole.document() if main.text.isspace() else main


@dataclass
class _List:
    style: str | None
    """None for bullets."""
    next: int


class _Page(HTMLParser):
    """No tree is built, so memory does not grow with the number of tags."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.whole, self.main = Flow(source), Flow(source)
        self._flow = self.whole
        self._unseen = ""
        self._unseen_depth = self._preformatted = self._articles = 0
        self._lists: list[_List] = []
        self._counter = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == self._unseen and tag in _END_TAG_OPTIONAL:
            self._unseen, self._unseen_depth = "", 0
        attributes = dict(attrs)
        if not self._unseen and self._is_unseen(tag, attributes):
            self._unseen = tag
        if self._unseen:
            self._unseen_depth += tag == self._unseen
            return
        self._divide(tag, 1)
        if tag in ("td", "th"):
            self._flow.start_cell()
        elif tag in ("ol", "ul"):
            style = attributes.get("type") or "1" if tag == "ol" else None
            self._lists.append(_List(style, _number(attributes.get("start"), 1)))
        elif tag == "li" and self._lists and (within := self._lists[-1]).style:
            value = _number(attributes.get("value"), within.next)
            self._counter, within.next = f"{spell_counter(value, within.style)}. ", value + 1

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            self._unseen_depth -= tag == self._unseen
            self._unseen = self._unseen if self._unseen_depth else ""
            return
        self._divide(tag, -1)
        if tag in ("ol", "ul") and self._lists:
            self._lists.pop()

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if not data.isspace():
            data, self._counter = self._counter + data, ""
        self._flow.write((data if self._preformatted > 0 else _SPACES.sub(" ", data)).replace("\xad", ""))

    def _divide(self, tag: str, step: int) -> None:
        if tag == "main":
            self._flow = self.main if step > 0 else self.whole
        self._preformatted += step * (tag == "pre")
        self._articles += step * (tag in ("article", "main", "section"))
        if tag in ("tr", "table"):
            self._flow.start_row()
        elif _BLOCKS.fullmatch(tag):
            self._flow.break_line()

    def _is_unseen(self, tag: str, attributes: _Attributes) -> bool:
        if tag in _UNSEEN or (tag in ("aside", "footer") and self._articles <= 0):
            return True
        if not attributes or tag in ("html", "body") or _NO_END_TAG.fullmatch(tag):
            return False
        return (
            "hidden" in attributes
            or attributes.get("role") in _UNSEEN_ROLES
            or bool(_HIDING_STYLE.search(attributes.get("style") or ""))
            or bool(_FOOTNOTE.match(attributes.get("href" if tag == "a" else "id") or ""))
        )


def _number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 9 else default
