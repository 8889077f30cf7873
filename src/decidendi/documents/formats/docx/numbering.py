"""Word's automatic numbers, counted as Word counts them."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from decidendi.documents.formats.counters import spell_counter
from decidendi.documents.formats.docx.styles import Style, attribute, child

_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_PLACEHOLDER = re.compile(r"%([1-9])")


@dataclass(frozen=True)
class _Level:
    pattern: str = ""
    """Such as "%1.%2.", for the counters of the first two levels. Empty for a bullet."""
    style: str = "1"
    start: int = 1
    paragraph_style: str | None = None


@dataclass
class _List:
    levels: dict[int, _Level]
    counters: dict[int, int]
    """Shared by the lists of one definition, which go on from each other."""
    restarts: dict[int, int]
    """Where a level starts afresh at its first use in this list."""


class Numbering:
    def __init__(self, root: Element) -> None:
        definitions = {attribute(one, "abstractNumId"): one for one in root.iterfind("{*}abstractNum")}
        linked = {attribute(child(one, "styleLink")): one for one in definitions.values()}
        counters: dict[Element, dict[int, int]] = {}
        self._lists: dict[str | None, _List] = {}
        for number in root.iterfind("{*}num"):
            if (definition := definitions.get(attribute(child(number, "abstractNumId")))) is None:
                continue
            if link := attribute(child(definition, "numStyleLink")):
                definition = linked.get(link, definition)
            levels = [*definition.iterfind("{*}lvl"), *number.iterfind("{*}lvlOverride/{*}lvl")]
            self._lists[attribute(number, "numId")] = _List(
                {_depth(level): _level(level) for level in levels},
                counters.setdefault(definition, {}),
                {
                    _depth(override): int(start)
                    for override in number.iterfind("{*}lvlOverride")
                    if (start := attribute(child(override, "startOverride")))
                },
            )

    def count(self, style: Style) -> str:
        """The number of the next paragraph in this style, with a space after it, or nothing."""
        if (numbered := self._lists.get(style.list)) is None:
            return ""
        levels, counters = numbered.levels, numbered.counters
        depth = style.level
        if depth is None:
            depth = next((at for at, level in levels.items() if level.paragraph_style == style.id), 0)
        level = levels.get(depth, _Level())
        counters[depth] = numbered.restarts.pop(depth, counters.get(depth, level.start - 1) + 1)
        for deeper in [at for at in counters if at > depth]:
            del counters[deeper]

        def spell(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            meant = levels.get(at, _Level())
            return spell_counter(counters.setdefault(at, meant.start), meant.style)

        return level.pattern and _PLACEHOLDER.sub(spell, level.pattern) + " "


def _depth(element: Element) -> int:
    return int(attribute(element, "ilvl") or 0)


def _level(element: Element) -> _Level:
    form = attribute(child(element, "numFmt")) or "decimal"
    return _Level(
        "" if form in ("bullet", "none") else attribute(child(element, "lvlText")) or "",
        _STYLES.get(form, "1"),
        int(attribute(child(element, "start")) or 0),
        attribute(child(element, "pStyle")),
    )
