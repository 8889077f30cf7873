"""Whose document a text is, by the capitals that head it. Kept apart, so that no court need be loaded."""

import re

_OPENING = 500
_MASTHEADS = {
    "ecthr": re.compile(r"EUROPEAN\s+COURT\s+OF\s+HUMAN\s+RIGHTS|CASE\s+OF\s[^a-z]{1,200}\sv\.\s"),
    "india": re.compile(r"SUPREME\s+COURT\s+OF\s+INDIA"),
}


def other_court(text: str, court: str) -> str | None:
    """The known court whose masthead the text has, unless it has that of `court` too."""
    found = [name for name, masthead in _MASTHEADS.items() if masthead.search(text, 0, _OPENING)]
    return found[0] if found and court.strip().lower() not in found else None
