"""Figures and labels in words."""

from decidendi.corpora.labels import each_label
from decidendi.courts.court import Label
from decidendi.courts.registry import get_court
from decidendi.runtime.manifest import Manifest, Target


def percent(probability: float) -> str:
    """Whole percents, which never round to a certainty."""
    rounded = round(100 * probability)
    return "<1%" if rounded == 0 else ">99%" if rounded == 100 else f"{rounded}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def heading(target: Target) -> str:
    return target.title or target.name.replace("_", " ").capitalize()


def stated_in_words(label: Label, court: str | None) -> str:
    """What a ruling states of one target."""
    return "; ".join(map(get_court(court).describe_label if court else str, each_label(label))) or "none"


def describe(label: str, target: Target, manifest: Manifest) -> str:
    """A label in the words of the model's court: "6" as "Article 6: fair trial"."""
    # The 1 of a column of 0 and 1, or of grades, is no article.
    is_grade = label.isdigit() and target.kind == "single" and "article" not in target.name.lower()
    return get_court(manifest.court).describe_label(label) if manifest.court and not is_grade else label
