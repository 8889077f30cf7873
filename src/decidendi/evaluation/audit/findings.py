"""What an audit reports."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Kind = Literal["shortcut", "ruling language", "duplicates", "contradiction", "shift"]
MOST_EXAMPLES = 3


@dataclass(frozen=True)
class Example:
    ids: tuple[str, ...]
    detail: str
    """A short phrase or value, which may come from a case."""


@dataclass(frozen=True)
class Finding:
    kind: Kind
    subject: str
    """What is at fault: a shortcut's name, or a target."""
    summary: str
    """One sentence with the figure. It holds no case's text or id."""
    figures: Mapping[str, float]
    examples: tuple[Example, ...]
    remedy: str


@dataclass(frozen=True)
class Trial:
    """How well one shortcut, fitted on the training cases, tells one label in the held-out cases."""

    shortcut: str
    target: str
    label: str
    cases: int
    auc: float
    macro_f1: float
    flagged: bool


@dataclass(frozen=True)
class Audit:
    corpus: str
    cases: int
    held_out: str
    """The cases that shortcuts were scored on, in words."""
    findings: tuple[Finding, ...]
    trials: tuple[Trial, ...] = field(repr=False)
    """For each shortcut and target, the label that it tells best."""
    skipped: tuple[str, ...] = ()
    """The checks that this corpus gives no means for, each with the cause."""

    def to_record(self) -> dict[str, Any]:
        return asdict(self)
