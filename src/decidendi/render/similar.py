"""Similar cases as terminal text, JSON lines and CSV."""

import csv
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import TextIO

from rich.console import Group
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from decidendi.explain.similar import Ranking
from decidendi.render.console import open_console, plain
from decidendi.render.records import as_text, write_record
from decidendi.render.similar_view import SimilarView, notice, view_groups

_COLUMNS = ("id", "name", "year", "state", "outcome", "violated", "at_issue", "score", "link")
_NARROWEST_COLUMN = 38
_GUTTER = 3


def write_table(rankings: Iterable[Ranking], top: int, file: TextIO) -> None:
    console, index = open_console(file), None
    abreast = 2 if console.width >= 2 * _NARROWEST_COLUMN + _GUTTER else 1
    width = (console.width + _GUTTER) // abreast - _GUTTER
    subjects: set[str] = set()
    for ranking in rankings:
        console.print(Group(plain(f"Decided cases like {ranking.id}", "bold"), Rule(style="dim")))
        groups = view_groups(ranking.by_outcome(top), ranking.index.names)
        if not any(groups.values()):
            console.print("No case in the index passes the filters and shares words with it.\n")
            continue
        index = ranking.index
        columns = [_column(heading, found, width) for heading, found in groups.items()]
        for start in range(0, len(columns), abreast):
            row = columns[start : start + abreast]
            table = Table.grid(*(Column(ratio=1) for _ in row), padding=(0, _GUTTER), expand=True)
            table.add_row(*row)
            console.print(table)
        for one in chain.from_iterable(groups.values()):
            subjects.update(*(listed.values() for listed in one.articles.values()))
    if index is not None:
        for label in index.filters.articles:
            if (subject := index.names.subject(label)) in subjects and subject != label:
                console.print(plain(subject, "dim"))
        console.print(plain(notice(index), "italic"))


def write_jsonl(rankings: Iterable[Ranking], top: int, file: TextIO) -> None:
    for ranking in rankings:
        write_record(ranking.to_record(top), file)


def write_csv(rankings: Iterable[Ranking], top: int, file: TextIO) -> None:
    """A row for each of the nearest cases of each outcome, best first."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(("query", *_COLUMNS, "paragraph", "passage"))
    for ranking in rankings:
        found = [one for group in ranking.by_outcome(top).values() for one in group]
        for one in sorted(found, key=lambda one: -one.score):
            record = one.to_record()
            cells = (";".join(cell) if isinstance(cell := record[key], list) else cell for key in _COLUMNS)
            writer.writerow(map(as_text, (ranking.id, *cells, one.paragraph, one.passage)))


WRITERS: dict[str, Callable[[Iterable[Ranking], int, TextIO], None]] = {
    "table": write_table,
    "jsonl": write_jsonl,
    "csv": write_csv,
}


def _column(heading: str, found: Sequence[SimilarView], width: int) -> Group:
    lines = [plain(heading, "bold cyan"), Text()]
    for one in found:
        # A link that is folded can be neither clicked nor copied.
        link = one.link or ""
        place = "" if one.paragraph is None else f"§ {one.paragraph} "
        parts = (
            (one.name, "bold"),
            (one.particulars, "dim"),
            (one.conclusion, ""),
            *((f"{title}: {', '.join(listed)}", "") for title, listed in one.articles.items()),
            (f"{place}“{one.passage}”", "italic"),
            (link if len(link) <= width else link.removeprefix("https://"), "dim"),
        )
        lines += [*(plain(words, style) for words, style in parts if words), Text()]
    return Group(*lines) if found else Group(*lines, Text("No case.", "dim"), Text())
