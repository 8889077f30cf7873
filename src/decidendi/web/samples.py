"""The fictional cases that the page offers."""

from dataclasses import dataclass
from pathlib import Path

# A wheel carries the repository's examples inside this package. A checkout has them at its root.
_PACKED = Path(__file__).parent / "examples"
FOLDER = _PACKED if _PACKED.is_dir() else Path(__file__).parents[3] / "examples"


@dataclass(frozen=True)
class Sample:
    file: str
    court: str
    title: str
    shows: str


SAMPLES = (
    Sample("detention.txt", "ecthr", "Ill-treatment in police custody", "A statement of facts"),
    Sample("defamation.txt", "ecthr", "A journalist’s conviction", "A statement of facts"),
    Sample("judgment.txt", "ecthr", "Eleven years in the civil courts", "A whole judgment, with its ruling"),
    Sample("short-account.txt", "ecthr", "Children taken into care", "Three sentences from a client"),
    Sample("appeal.txt", "india", "A clerk’s removal from service", "A whole judgment, with its ruling"),
)
