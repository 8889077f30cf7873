"""What an index says of a case."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from decidendi.corpora.corpus import Case
from decidendi.corpora.labels import each_label
from decidendi.courts.court import Label
from decidendi.courts.ecthr.links import hudoc_link
from decidendi.documents.row import column_key
from decidendi.runtime.manifest import Frozen

AT_ISSUE, VIOLATED, OUTCOME = "at_issue", "violated", "outcome"
_NAME_COLUMNS = ("name", "docname", "title")
_STATE_COLUMNS = ("state", "respondent", "country")


class Decided(Frozen):
    id: str
    name: str
    year: int | None
    states: tuple[str, ...]
    outcome: str | None
    conclusion: str
    """The result in the corpus's own words: all that there is for a case which never reached judgment."""
    violated: tuple[str, ...]
    at_issue: tuple[str, ...]
    """With those violated. In a corpus without articles, the labels of its first multi-label target."""

    @classmethod
    def of(cls, case: Case, stated: Mapping[str, Label]) -> "Decided":
        """The corpus's labels or, for a case that has none, those that its ruling states."""
        labels = {column_key(name): label for name, label in (case.labels or stated).items()}
        single = next((label for label in labels.values() if isinstance(label, str)), None)
        several = next((label for label in labels.values() if isinstance(label, tuple)), ())
        outcome = labels.get(OUTCOME, single)
        violated = each_label(labels.get(VIOLATED, ()))
        columns = {column_key(name): cell.strip() for name, cell in case.metadata.items()}
        states = _first(columns, _STATE_COLUMNS).split(";")
        return cls(
            id=case.id,
            name=_first(columns, _NAME_COLUMNS) or case.id,
            year=case.year,
            states=tuple(state.strip() for state in states if state.strip()),
            outcome=outcome if isinstance(outcome, str) else None,
            conclusion=columns.get("conclusion", ""),
            violated=violated,
            at_issue=tuple(dict.fromkeys((*each_label(labels.get(AT_ISSUE, several)), *violated))),
        )

    @property
    def link(self) -> str | None:
        return hudoc_link(self.id)


@dataclass(frozen=True)
class Similar:
    case: Decided
    score: float
    """From 0 to 1. It orders one query's results, and is no probability."""
    passage: str
    """The decided case's sentence that is closest to the query."""
    paragraph: int | None
    """The passage's paragraph, where the case numbers its own."""

    def to_record(self) -> dict[str, Any]:
        case = self.case
        return {
            "id": case.id,
            "name": case.name,
            "year": case.year,
            "state": ";".join(case.states) or None,
            "outcome": case.outcome,
            "conclusion": case.conclusion or None,
            "violated": list(case.violated),
            "at_issue": list(case.at_issue),
            "score": self.score,
            "passage": {"paragraph": self.paragraph, "text": self.passage},
            "link": case.link,
        }


def _first(columns: Mapping[str, str], names: tuple[str, ...]) -> str:
    return next((columns[name] for name in names if columns.get(name)), "")
