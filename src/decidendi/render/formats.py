"""The writer for each `--format` of a prediction."""

from collections.abc import Callable, Iterable
from typing import TextIO

from decidendi.render.case_html import write_html
from decidendi.render.legaleval import write_legaleval
from decidendi.render.records import write_csv, write_jsonl
from decidendi.render.terminal import write_table
from decidendi.runtime.manifest import Manifest
from decidendi.runtime.prediction import Prediction

Writer = Callable[[Iterable[Prediction], Manifest, TextIO], None]

WRITERS: dict[str, Writer] = {
    "table": write_table,
    "jsonl": write_jsonl,
    "csv": write_csv,
    "html": write_html,
    "legaleval": write_legaleval,
}
