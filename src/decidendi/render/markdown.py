"""Markdown in which labels and other people's words stay text."""

import re
from collections.abc import Iterable, Sequence

from decidendi.render.printable import one_line

_MARKUP = re.compile(r"[\\|<\[*`]")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(escaped, line))} |" for line in lines)


def with_section(text: str, section: str, before: str = "") -> str:
    """A section takes the place of the one with its `## heading`, or goes `before` a heading, or last."""
    heading = re.escape(section.partition("\n")[0])
    found = re.search(rf"^{heading}$.*?(?=^##? |\Z)", text, re.M | re.S) or (
        before and re.search(rf"^(?={re.escape(before)}$)", text, re.M)
    )
    above, below = (text[: found.start()], text[found.end() :]) if found else (text, "")
    return "\n\n".join(filter(None, (above.rstrip(), section, below.rstrip()))) + "\n"
