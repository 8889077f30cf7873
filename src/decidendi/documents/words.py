"""Counting words, also in the scripts that put no spaces between them."""

import re

UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese, Khmer
    "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # kana and Han
)
"""The inside of a character class."""

_RUN = re.compile(f"[{UNSPACED}][{UNSPACED}\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f]*")
_CHARACTERS_IN_A_WORD = 2


def count_words(text: str) -> int:
    """What stands between spaces is a word. In a script without them, two characters count as one."""
    if text.isascii() or not (runs := _RUN.findall(text)):
        return len(text.split())
    return len(_RUN.sub(" ", text).split()) + -(-sum(map(len, runs)) // _CHARACTERS_IN_A_WORD)
