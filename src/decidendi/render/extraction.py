"""Extractions as terminal text, JSON Lines and CSV."""

import csv
from collections.abc import Callable, Iterable
from typing import TextIO

from rich.rule import Rule

from decidendi.courts.court import Court
from decidendi.courts.extraction import Extraction
from decidendi.render.console import open_console, plain
from decidendi.render.printable import without_controls
from decidendi.render.records import as_text, joined, write_record
from decidendi.render.view import set_aside
from decidendi.render.wording import counted, stated_in_words


def write_table(extractions: Iterable[Extraction], court: Court, file: TextIO) -> None:
    console = open_console(file)
    for extraction in extractions:
        console.print(plain(extraction.id, "bold"), Rule(style="dim"))
        for name, label in extraction.labels.items():
            console.print(plain(f"Stated {name}: {stated_in_words(label, court.name)}", "bold"))
        if not extraction.labels:
            console.print("No outcome is stated.", style="bold")
        kept = f"Kept {counted(extraction.prepared.words, 'word')}."
        console.print(
            plain(f"{kept} Set aside: {', '.join(set_aside(extraction.prepared)) or 'nothing'}.", "dim")
        )
        # Unwrapped, so that each line is a sentence in a file or a pipe too.
        file.write(f"\n{without_controls(extraction.text)}\n\n")


def write_jsonl(extractions: Iterable[Extraction], court: Court, file: TextIO) -> None:
    for extraction in extractions:
        write_record(extraction.to_record(), file)


def write_csv(extractions: Iterable[Extraction], court: Court, file: TextIO) -> None:
    """A table that `train` and `predict` read, with a column for each target that a ruling may state."""
    writer = csv.writer(file, lineterminator="\n")
    for place, extraction in enumerate(extractions):
        if place == 0:
            writer.writerow(["id", *court.stated_targets, "removed", "text"])
        # An empty cell would say that no article was violated.
        labels = [joined(extraction.labels.get(name, "NA")) for name in court.stated_targets]
        removed = "; ".join(set_aside(extraction.prepared))
        writer.writerow(map(as_text, [extraction.id, *labels, removed, extraction.text]))


WRITERS: dict[str, Callable[[Iterable[Extraction], Court, TextIO], None]] = {
    "table": write_table,
    "jsonl": write_jsonl,
    "csv": write_csv,
}
