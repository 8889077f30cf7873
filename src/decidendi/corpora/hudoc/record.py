"""What HUDOC says about one document."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass

FIELDS = (
    *("itemid", "ecli", "appno", "docname", "respondent", "doctype", "doctypebranch", "languageisocode"),
    *("kpdate", "judgementdate", "decisiondate", "importance", "article", "violation", "nonviolation"),
    *("conclusion", "isplaceholder", "separateopinion"),
)
JUDGMENT_BRANCHES = ("GRANDCHAMBER", "CHAMBER", "COMMITTEE")
_ITEM_ID = re.compile(r"(?<![0-9])00[1-3]-[0-9]+(?:-[0-9]{5,})?")
_ISO_DATE = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
_SLASHED_DATE = re.compile(r"([0-9]{1,2})/([0-9]{1,2})/([0-9]{4})")
# HUDOC writes `kpdate` month first, and every other date day first.
_DATE_FIELDS = ("kpdate", "judgementdate", "decisiondate", "kpdateastext", "date")


@dataclass(frozen=True)
class Record:
    """Whatever is not known is empty."""

    item_id: str = ""
    ecli: str = ""
    application: str = ""
    name: str = ""
    respondent: str = ""
    doctype: str = ""
    branch: str = ""
    language: str = ""
    importance: str = ""
    articles: str = ""
    conclusion: str = ""
    date: datetime.date | None = None
    is_placeholder: bool = False

    @classmethod
    def of(cls, columns: Mapping[str, str]) -> "Record":
        """From HUDOC's own fields, or the names that other collectors give them, in lower case."""

        def first(*names: str) -> str:
            return next((value for name in names if (value := columns.get(name, "").strip())), "")

        return cls(
            item_id=first("itemid"),
            ecli=first("ecli"),
            application=first("appno", "app_no").partition(";")[0],
            name=first("docname", "title"),
            respondent=first("respondent", "country"),
            doctype=first("doctype").upper(),
            branch=first("doctypebranch", "doc_type", "branch").upper(),
            language=first("languageisocode", "language").upper(),
            importance=first("importance"),
            articles=first("article", "articles"),
            conclusion=first("conclusion"),
            date=next(filter(None, (_date(first(name), name == "kpdate") for name in _DATE_FIELDS)), None),
            is_placeholder=first("isplaceholder").lower() == "true",
        )


def find_item_id(name: str) -> str:
    """The item id in a file's name or a row's id, or ""."""
    return found[-1] if (found := _ITEM_ID.findall(name)) else ""


def _date(text: str, month_first: bool) -> datetime.date | None:
    try:
        if iso := _ISO_DATE.match(text):
            return datetime.date(*map(int, iso.groups()))
        if slashed := _SLASHED_DATE.match(text):
            one, other, year = map(int, slashed.groups())
            return datetime.date(year, one, other) if month_first else datetime.date(year, other, one)
    except ValueError:
        pass
    return None
