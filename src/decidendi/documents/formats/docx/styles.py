"""What a paragraph's style says about its text."""

import zipfile
from dataclasses import dataclass
from xml.etree.ElementTree import Element, fromstring

from decidendi.errors import DecidendiError

_LARGEST_PART = 16_000_000
_LONGEST_LINEAGE = 20


@dataclass(frozen=True)
class Style:
    id: str = ""
    list: str | None = None
    """The list that numbers its paragraphs."""
    level: int | None = None
    capitals: bool = False
    contents: bool = False
    """It is for the entries of a table of contents."""


class Styles:
    def __init__(self, root: Element) -> None:
        self._elements = {attribute(style, "styleId"): style for style in root.iterfind("{*}style")}
        self._known: dict[str, Style] = {}

    def __getitem__(self, id: str) -> Style:
        if id not in self._known:
            level, capitals = self._inherited(id, "pPr/numPr/ilvl"), self._inherited(id, "rPr/caps")
            # A style's id is in the language of the Word that made it. Its name is always English.
            name = attribute(self._inherited(id, "name")) or id
            self._known[id] = Style(
                id,
                list=attribute(self._inherited(id, "pPr/numPr/numId")),
                level=None if level is None else int(attribute(level) or 0),
                capitals=capitals is not None and is_on(attribute(capitals)),
                contents=name.lower().startswith("toc"),
            )
        return self._known[id]

    def _inherited(self, id: str, path: str) -> Element | None:
        style = self._elements.get(id)
        for _ in range(_LONGEST_LINEAGE):
            if style is None:
                break
            if (found := child(style, path)) is not None:
                return found
            style = self._elements.get(attribute(child(style, "basedOn")) or "")
        return None


def read_part(package: zipfile.ZipFile, name: str, source: str) -> Element:
    if name not in package.namelist():
        return Element("")
    if package.getinfo(name).file_size > _LARGEST_PART:
        raise DecidendiError(f"{source}: has over {_LARGEST_PART // 10**6} MB of styles; save it as text")
    return fromstring(package.read(name))


def child(element: Element, path: str) -> Element | None:
    """In any namespace, since Word has a strict one and a transitional one."""
    return element.find("/".join("{*}" + step for step in path.split("/")))


def attribute(element: Element | None, name: str = "val") -> str | None:
    if element is None:
        return None
    return element.get(element.tag[: element.tag.find("}") + 1] + name)


def is_on(value: str | None) -> bool:
    return value not in ("0", "false", "off")
