"""One document becomes a labelled case of its facts, or a reason to leave it out."""

from dataclasses import dataclass

from decidendi.corpora.building.heading import complete, language_of
from decidendi.corpora.conclusion import cited_articles, parse_conclusion
from decidendi.corpora.corpus import Case
from decidendi.corpora.duplicates import Sketch
from decidendi.corpora.ecthr_targets import OUTCOMES, outcome_of, substantive
from decidendi.corpora.hudoc.record import JUDGMENT_BRANCHES, Record
from decidendi.corpora.ruling_wording import find_ruling_wording
from decidendi.corpora.spool import Spool
from decidendi.courts.court import Label
from decidendi.courts.ecthr.ruling import named_articles
from decidendi.courts.preparation import Prepared, prepare
from decidendi.documents.document import Document

_FEWEST_WORDS = 10


@dataclass(frozen=True)
class Entry:
    """A case on its way into a corpus."""

    case: Case
    record: Record
    sketch: Sketch


def make_entry(document: Document, record: Record, spool: Spool) -> Entry | str:
    # Information notes, press releases and summaries tell the result in words that no heading sets apart.
    is_summary = record.item_id.startswith(("002", "003"))
    if is_summary or (record.doctype and record.doctype[2:] not in ("JUD", "DEC")):
        return "neither a judgment nor a decision"
    if record.language not in ("", "ENG", "FRE"):
        return "not in the Court's own English or French"
    prepared = prepare(document, "ecthr")
    labels, origin = _labels(record, prepared)
    if not labels:
        return "no label in a conclusion or a ruling"
    if _may_hold_reasoning(prepared):
        return "its reasoning could not be told from its facts"
    if prepared.words < _FEWEST_WORDS:
        return "no facts"
    record = complete(record, document.text, prepared.spans[0][0])
    metadata = {
        "date": str(record.date or ""),
        "name": record.name,
        "respondent": record.respondent,
        "branch": record.branch,
        "importance": record.importance,
        "language": record.language,
        "application": record.application,
        "ecli": record.ecli,
        "conclusion": record.conclusion,
        "labelled_from": origin,
    }
    case = Case(
        record.item_id or document.id,
        spool.keep(prepared.text),
        labels,
        year=record.date.year if record.date else None,
        metadata={name: cell for name, cell in metadata.items() if cell},
    )
    return Entry(case, record, Sketch.of(prepared.text))


def _may_hold_reasoning(prepared: Prepared) -> bool:
    found = {span.reason for span in prepared.removed}
    if "reasoning" in found:
        return False
    # With neither heading, it is either a bare statement of facts or a layout that is not understood.
    # HUDOC files some translations under French, and no heading or formula is known in their languages.
    return "ruling" in found or not language_of(prepared.text) or bool(find_ruling_wording(prepared.text))


def _labels(record: Record, prepared: Prepared) -> tuple[dict[str, Label], str]:
    """Only a finding on the merits gives `outcome` and `violated`: a decision's style betrays its result."""
    conclusion, stated = parse_conclusion(record.conclusion), prepared.stated
    labels: dict[str, Label] = {}
    origin = "metadata"
    if record.branch in ("", *JUDGMENT_BRANCHES) and not record.doctype.endswith("DEC"):
        if conclusion.violated or conclusion.not_violated:
            labels = {
                "outcome": outcome_of(conclusion.violated),
                "violated": substantive(conclusion.violated),
            }
            origin = "conclusion"
        elif stated.get("outcome") in OUTCOMES:
            labels, origin = {"outcome": stated["outcome"], "violated": stated["violated"]}, "ruling"
    named = cited_articles([record.articles]) | conclusion.not_violated | conclusion.read_with
    for span in prepared.removed:
        if span.reason == "ruling" and not record.articles:
            named |= named_articles(prepared.document.text[span.start : span.end].replace("&#xa0;", " "))
    if at_issue := substantive([*named, *labels.get("violated", ())]):
        labels["at_issue"] = at_issue
    return labels, origin
