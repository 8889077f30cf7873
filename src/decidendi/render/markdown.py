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
