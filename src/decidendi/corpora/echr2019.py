"""The ECHR corpus of Chalkidis, Androutsopoulos and Aletras (2019), zipped or unpacked."""

import csv
import gzip
import zlib
from collections.abc import Mapping
from functools import partial
from pathlib import Path, PurePosixPath

from pydantic import BaseModel, ConfigDict, ValidationError

from decidendi.corpora.archive import Archive
from decidendi.corpora.conclusion import cited_articles, parse_conclusion
from decidendi.corpora.corpus import Case, Corpus
from decidendi.corpora.ecthr_targets import chosen_targets, outcome_of, substantive
from decidendi.corpora.hudoc.record import JUDGMENT_BRANCHES
from decidendi.corpora.options import CorpusOptions
from decidendi.courts.court import Label
from decidendi.courts.ecthr.articles import SUBSTANTIVE, merge_protocol
from decidendi.errors import DecidendiError

METADATA_FILE = "hudoc_metadata.csv.gz"
CREDIT = (
    "The ECHR corpus of Chalkidis, Androutsopoulos and Aletras (Neural Legal Judgment Prediction in English, "
    "ACL 2019), drawn from the Court's HUDOC database. The archive states no licence and a third-party "
    "card gives CC BY-NC-SA 4.0: treat the corpus, and weights trained on it, as non-commercial."
)
METADATA_CREDIT = (
    "Articles at issue are from HUDOC's metadata, by the European Court of Human Rights, "
    "as collected by mmetkov16/echr-dashboard-backend."
)

NAME = "ECHR 2019"
ANONYMISED = "_Anon"
"""Ends the names of the folders of anonymised copies, which are read only where the others are absent."""

_SPLITS = {"EN_train": "train", "EN_dev": "dev", "EN_test": "test"}
_MERGED = {article: merge_protocol(article) for article in sorted(SUBSTANTIVE) if article.startswith("P")}


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=str.upper, coerce_numbers_to_str=True)

    itemid: str
    docname: str
    respondent: str
    branch: str
    importance: str
    date: int
    conclusion: str
    text: list[str]
    violated_articles: list[str]
    violated_paragraphs: list[str]
    non_violated_articles: list[str]
    non_violated_paragraphs: list[str]

    @property
    def is_judgment(self) -> bool:
        return self.branch in JUDGMENT_BRANCHES


def matches(path: Path) -> bool:
    if path.is_dir():
        folders = (folder + ending for folder in _SPLITS for ending in ("", ANONYMISED))
        return any((path / folder).is_dir() or any(path.glob(f"*/{folder}/")) for folder in folders)
    return path.suffix.lower() == ".zip" and any(members(Archive(path), end) for end in ("", ANONYMISED))


def members(archive: Archive, ending: str = "") -> dict[str, str]:
    """The split of each case's file, in the folders whose names have this ending."""
    splits = {folder + ending: split for folder, split in _SPLITS.items()}
    files = ((name, PurePosixPath(name)) for name in archive.names())
    return {
        name: splits[file.parent.name]
        for name, file in files
        if file.suffix == ".json" and not file.name.startswith(".") and file.parent.name in splits
    }


def load(path: Path, options: CorpusOptions) -> Corpus:
    targets = chosen_targets(path, options)
    judgments_only = options.task == "judgments"
    hudoc = _hudoc_articles(path.absolute().parent / METADATA_FILE) if judgments_only else {}
    archive = Archive(path)
    cases = []
    named = members(archive)
    for name, split in (named or members(archive, ANONYMISED)).items():
        record = _record(archive, name)
        if judgments_only and split == "test" and not record.is_judgment:
            continue
        labels, published = _labels(record, hudoc.get(record.itemid, ""))
        if not options.repair:
            labels = _unrepaired(published)
        known = [t for t in targets if t == "at_issue" or record.is_judgment or not judgments_only]
        cases.append(
            Case(
                id=record.itemid,
                read_text=partial(_text, archive, name),
                labels={target: labels[target] for target in known if target in labels},
                published={target: published[target] for target in known if target in published},
                split=split,
                year=record.date,
                metadata={
                    "branch": record.branch,
                    "importance": record.importance,
                    "respondent": record.respondent,
                    "year": str(record.date),
                    "name": record.docname,
                    "conclusion": record.conclusion,
                },
            )
        )
    credit = f"{CREDIT} {METADATA_CREDIT}" if hudoc else CREDIT
    title = NAME if named else f"{NAME}, anonymised"
    return Corpus(title, tuple(cases), court="ecthr", merged=_MERGED, credit=credit)


def _record(archive: Archive, name: str) -> _Record:
    try:
        return _Record.model_validate_json(archive.read(name))
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"{fault['loc'][0]}: {fault['msg']}" if fault["loc"] else fault["msg"]
        raise DecidendiError(f"{archive.path}: {name} is not a case of the 2019 corpus ({cause})") from None


def _text(archive: Archive, name: str) -> str:
    return "\n".join(_record(archive, name).text)


def _labels(record: _Record, hudoc_articles: str) -> tuple[dict[str, Label], dict[str, Label]]:
    """The repaired labels and the published ones."""
    conclusion = parse_conclusion(record.conclusion)
    listed = cited_articles([*record.violated_articles, *record.violated_paragraphs])
    # The lists lose Protocol 1, and count the 8 of "14+8" as violated: they serve only for want of a finding.
    violated = conclusion.violated if conclusion.violated or conclusion.not_violated else listed
    labels: dict[str, Label] = {
        "outcome": outcome_of(violated),
        "violated": substantive(violated),
    }
    published: dict[str, Label] = {
        "outcome": outcome_of(record.violated_articles),
        "violated": tuple(dict.fromkeys(record.violated_articles)),
    }
    cited = cited_articles([hudoc_articles, *record.non_violated_articles, *record.non_violated_paragraphs])
    if at_issue := substantive(cited | listed | violated | conclusion.not_violated | conclusion.read_with):
        labels["at_issue"] = at_issue
        published["at_issue"] = tuple(dict.fromkeys(_MERGED.get(article, article) for article in at_issue))
    return labels, published


def _unrepaired(published: dict[str, Label]) -> dict[str, Label]:
    """The corpus also counts breaches of procedure, such as Article 34, and those were at issue too."""
    at_issue = tuple(dict.fromkeys([*published.get("at_issue", ()), *published["violated"]]))
    return published | ({"at_issue": at_issue} if at_issue else {})


def _hudoc_articles(path: Path) -> Mapping[str, str]:
    """HUDOC's `article` field by item id. It alone tells what a decision was about."""
    if not path.is_file():
        return {}
    try:
        with gzip.open(path, "rt", encoding="utf-8-sig", newline="") as file:
            return {row["itemid"]: row["article"] or "" for row in csv.DictReader(file)}
    except (OSError, EOFError, KeyError, UnicodeError, csv.Error, zlib.error):
        raise DecidendiError(f"{path}: not a gzipped CSV table with the columns itemid and article") from None
