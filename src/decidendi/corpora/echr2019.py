"""The ECHR corpus of Chalkidis, Androutsopoulos and Aletras (2019), zipped or unpacked."""

import csv
import gzip
import zlib
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath

from pydantic import BaseModel, ConfigDict, ValidationError

from decidendi.corpora.archive import Archive
from decidendi.corpora.conclusion import cited_articles, parse_conclusion
from decidendi.corpora.corpus import Case, Corpus
from decidendi.corpora.options import CorpusOptions
from decidendi.courts.court import Label
from decidendi.courts.ecthr.articles import SUBSTANTIVE
from decidendi.errors import DecidendiError

TARGETS = ("outcome", "violated", "at_issue")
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

# Exact names: the original archive also has anonymised copies, in EN_train_Anon and so on.
_SPLITS = {"EN_train": "train", "EN_dev": "dev", "EN_test": "test"}
_MERGED = {article: article.partition("-")[0] for article in sorted(SUBSTANTIVE) if article.startswith("P")}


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
        return self.branch in ("GRANDCHAMBER", "CHAMBER", "COMMITTEE")


def matches(path: Path) -> bool:
    if path.is_dir():
        return any((path / folder).is_dir() or any(path.glob(f"*/{folder}/")) for folder in _SPLITS)
    return path.suffix.lower() == ".zip" and any(map(_split, Archive(path).names()))


def load(path: Path, options: CorpusOptions) -> Corpus:
    targets = options.labels or TARGETS
    if unknown := [target for target in targets if target not in TARGETS]:
        raise DecidendiError(f"{path}: no target {unknown[0]!r}; this corpus has {', '.join(TARGETS)}")
    judgments_only = options.task == "judgments"
    hudoc = _hudoc_articles(path.absolute().parent / METADATA_FILE) if judgments_only else {}
    archive = Archive(path)
    cases = []
    for name in archive.names():
        if (split := _split(name)) is None:
            continue
        record = _record(archive, name)
        if judgments_only and split == "test" and not record.is_judgment:
            continue
        labels, published = _labels(record, hudoc.get(record.itemid, ""))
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
                    "name": record.docname,
                    "conclusion": record.conclusion,
                },
            )
        )
    credit = f"{CREDIT} {METADATA_CREDIT}" if hudoc else CREDIT
    return Corpus("ECHR 2019", tuple(cases), court="ecthr", merged=_MERGED, credit=credit)


def _split(name: str) -> str | None:
    member = PurePosixPath(name)
    is_case = member.suffix == ".json" and not member.name.startswith(".")
    return _SPLITS.get(member.parent.name) if is_case else None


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
        "outcome": _outcome(violated),
        "violated": _substantive(violated),
    }
    published: dict[str, Label] = {
        "outcome": _outcome(record.violated_articles),
        "violated": tuple(dict.fromkeys(record.violated_articles)),
    }
    cited = cited_articles([hudoc_articles, *record.non_violated_articles, *record.non_violated_paragraphs])
    if at_issue := _substantive(cited | listed | violated | conclusion.not_violated | conclusion.read_with):
        labels["at_issue"] = at_issue
        published["at_issue"] = tuple(dict.fromkeys(_MERGED.get(article, article) for article in at_issue))
    return labels, published


def _outcome(violated: Iterable[str]) -> str:
    return "violation" if any(violated) else "no violation"


def _substantive(articles: frozenset[str]) -> tuple[str, ...]:
    """In the Convention's order, then the protocols'."""
    return tuple(sorted(articles & SUBSTANTIVE, key=lambda article: (len(article), article)))


def _hudoc_articles(path: Path) -> Mapping[str, str]:
    """HUDOC's `article` field by item id. It alone tells what a decision was about."""
    if not path.is_file():
        return {}
    try:
        with gzip.open(path, "rt", encoding="utf-8-sig", newline="") as file:
            return {row["itemid"]: row["article"] or "" for row in csv.DictReader(file)}
    except (OSError, EOFError, KeyError, UnicodeError, csv.Error, zlib.error):
        raise DecidendiError(f"{path}: not a gzipped CSV table with the columns itemid and article") from None
