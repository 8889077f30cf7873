"""The arguments and options that several commands share."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from decidendi.errors import DecidendiError

DEFAULT_MODEL = "ecthr"


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    HTML = "html"
    LEGALEVAL = "legaleval"


class RowFormat(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


class ReportFormat(StrEnum):
    TABLE = "table"
    JSON = "json"


class EngineName(StrEnum):
    LOCAL = "local"
    RAY = "ray"


@dataclass(frozen=True)
class Where:
    """Where documents are answered."""

    engine: EngineName
    workers: int | None
    ray_address: str | None

    def __post_init__(self) -> None:
        if self.ray_address and self.engine != EngineName.RAY:
            raise DecidendiError("--ray-address is an option of --engine ray")
        if "://" in (self.ray_address or ""):
            raise DecidendiError("Ray Data does not run through Ray Client: give the head node's HOST:PORT")

    @property
    def on_ray(self) -> bool:
        return self.engine == EngineName.RAY

    def device(self, asked: str) -> str:
        if self.on_ray and asked == "cuda":
            raise DecidendiError("--engine ray runs on CPUs: leave out --device cuda")
        return "cpu" if self.on_ray and asked == "auto" else asked


def column_options(
    labels: list[str] | None, text_column: str | None, id_column: str | None
) -> dict[str, Any]:
    """Those that were given, as `CorpusOptions` names them."""
    options = {"labels": tuple(labels or ()), "text_column": text_column, "id_column": id_column}
    return {name: value for name, value in options.items() if value}


Inputs = Annotated[
    list[str],
    typer.Argument(
        metavar="INPUT",
        help="A PDF, Word, HTML or text file, a folder, a zip, a table of texts, or - for standard input.",
    ),
]
CorpusPath = Annotated[
    Path,
    typer.Argument(metavar="CORPUS", help="A table with 'text' and 'label' columns, or a public corpus."),
]
ModelName = Annotated[
    str, typer.Option("--model", metavar="NAME|DIR", help="A bundled model, or a folder that train wrote.")
]
_FORMAT = typer.Option("--format", help="By default a table, or what the suffix of --out says.")
ResultFormat = Annotated[Format | None, _FORMAT]
RowsAs = Annotated[RowFormat | None, _FORMAT]
ReportAs = Annotated[ReportFormat | None, _FORMAT]
OutFile = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Write here instead of to standard output.")
]
Device = Annotated[
    str, typer.Option("--device", metavar="auto|cpu|cuda", help="Where a transformer runs. auto takes a GPU.")
]
EngineChoice = Annotated[
    EngineName, typer.Option("--engine", help="This machine's cores, or Ray Data (needs the 'ray' extra).")
]
Workers = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", min=1, help="Processes for a large input. By default one a core."),
]
RayAddress = Annotated[
    str | None,
    typer.Option("--ray-address", metavar="HOST:PORT|auto", help="A running Ray. By default one is started."),
]
AnswerAll = Annotated[
    bool, typer.Option("--answer-all", help="Give a figure even where the text is too little to go on.")
]
TextColumn = Annotated[
    str | None,
    typer.Option("--text-column", metavar="COLUMN", help="A table's column of texts, if not 'text'."),
]
IdColumn = Annotated[
    str | None, typer.Option("--id-column", metavar="COLUMN", help="A table's column of ids, if not 'id'.")
]
Labels = Annotated[
    list[str] | None,
    typer.Option(
        "--label", metavar="COLUMN", help="A column of labels other than 'label'. Repeat for several."
    ),
]
