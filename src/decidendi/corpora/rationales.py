"""What people found important in cases: experts' explanations, cited paragraphs and headnotes."""

from codecs import BOM_UTF8
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from decidendi.corpora.archive import Archive
from decidendi.documents.columns import Columns
from decidendi.documents.files import read_rows
from decidendi.documents.packing import reporting
from decidendi.errors import DecidendiError, raising

EXPERTS_FILE = "gold_explanations_ranked.json"


@dataclass(frozen=True)
class Experts:
    """ILDC's expert explanations: by case, then by expert."""

    cases: Mapping[str, Mapping[str, str]]


@dataclass(frozen=True)
class Cited:
    """By case, the lines of its text that the court's reasoning cites, counted from 0."""

    cases: Mapping[str, frozenset[int]]


Gold = Experts | Cited


class _Opinion(BaseModel):
    exp: dict[Annotated[str, Field(pattern=r"^Rank[0-9]{1,3}$")], str]

    @property
    def text(self) -> str:
        ranks = sorted(self.exp, key=lambda rank: int(rank.removeprefix("Rank")))
        return "".join(self.exp[rank] + " " for rank in ranks if self.exp[rank])


_LAYOUTS = TypeAdapter(dict[str, list[Annotated[int, Field(ge=0)]]] | dict[str, dict[str, _Opinion]])


def read_gold(path: Path) -> Gold:
    """ILDC's expert file, alone or in its zip or folder, or a JSON object of case ids and line indexes."""
    try:
        found = _LAYOUTS.validate_json(_read(path).removeprefix(BOM_UTF8))
    except ValidationError:
        raise DecidendiError(
            f"{path}: is neither ILDC's {EXPERTS_FILE} nor a JSON object that lists each case's cited lines"
        ) from None
    if cited := {id: frozenset(lines) for id, lines in found.items() if isinstance(lines, list) and lines}:
        return Cited(cited)
    experts = {
        id: texts
        for id, opinions in found.items()
        if isinstance(opinions, dict)
        and (texts := {expert: opinion.text for expert, opinion in opinions.items() if opinion.text.strip()})
    }
    if not experts:
        raise DecidendiError(f"{path}: holds no explanation")
    return Experts(experts)


def _read(path: Path) -> bytes:
    if not path.is_dir() and path.suffix.lower() != ".zip":
        with reporting(str(path)):
            return path.read_bytes()
    archive = Archive(path)
    for name in archive.names():
        if PurePosixPath(name).name == EXPERTS_FILE:
            return archive.read(name)
    raise DecidendiError(f"{path}: holds no {EXPERTS_FILE}")


def line_starts(text: str) -> list[int]:
    """The offset of each line that `Cited` counts."""
    starts = [0]
    while (found := text.find("\n", starts[-1])) >= 0:
        starts.append(found + 1)
    return starts


def read_headnotes(path: Path) -> dict[str, str]:
    """By case id, from a table with the columns `name` and `headnote`."""
    rows = raising(read_rows(path, Columns(text="headnote", id="name")))
    return {row.cell("id"): headnote for row in rows if (headnote := row.cell("text"))}
