"""The parts of a judgment or decision that exist only because the case was decided."""

import re

from decidendi.courts.court import Removed, Sections

_END_OF_FACTS = re.compile(r"^(?:AS TO )?THE LAW\b|^FOR THESE REASONS", re.MULTILINE)


def find_sections(text: str) -> Sections:
    match = _END_OF_FACTS.search(text)
    return Sections((Removed(match.start(), len(text), "reasoning"),) if match else ())
