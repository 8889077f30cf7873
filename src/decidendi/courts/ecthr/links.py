"""Where people read a case of the Court."""

import re

# An id that was a file's name keeps its suffix.
_ITEM_ID = re.compile(r"(001-[0-9]{1,9})(?:\.[A-Za-z]{2,5})?")


def hudoc_link(case_id: str) -> str | None:
    """The case's page, if its id is an item id of HUDOC."""
    found = _ITEM_ID.fullmatch(case_id)
    return f"https://hudoc.echr.coe.int/eng?i={found[1]}" if found else None
