"""What the library asks of a court."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

Label = str | tuple[str, ...]
"""A target's value: one label, or a tuple of them where the target is multi-label."""


def label_record(label: Label) -> str | list[str]:
    return label if isinstance(label, str) else list(label)


@dataclass(frozen=True)
class Removed:
    """A span that no model reads."""

    start: int
    end: int
    reason: str
    """A short noun phrase for people: "paragraph number", "reasoning", "ruling"."""


@dataclass(frozen=True)
class Sections:
    """What exists only because a case was decided, and the labels that its ruling states."""

    removed: tuple[Removed, ...] = ()
    stated: Mapping[str, Label] = field(default_factory=dict)


@dataclass(frozen=True)
class Respondent:
    """A state, as a case's text names it."""

    name: str
    adjective: str
    other_names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Court:
    name: str
    title: str
    find_sections: Callable[[str], Sections]
    describe_label: Callable[[str], str]
    """A label in words, "6" as "Article 6: fair trial". A label that it does not know comes back as it is."""
    case_id: re.Pattern[str] | None = None
    """The form of an id that names the same case in every collection."""
    story_length: Callable[[Sequence[str]], int] = len
    """How many of a case's sentences come before the law that is recited at its end."""
    stated_targets: tuple[str, ...] = ("outcome",)
    """The targets that a ruling may state."""
    respondents: Mapping[str, Respondent] = field(default_factory=dict, compare=False)
    """The states that its cases are brought against, by the code in a corpus's `respondent` column."""
