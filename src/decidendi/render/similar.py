"""Similar cases as terminal text, JSON lines and CSV."""

import csv
from collections.abc import Callable, Iterable, Sequence
from typing import TextIO

from rich.console import Group
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from decidendi.explain.similar import NO_OUTCOME, Ranking, Similar
from decidendi.render.console import open_console, plain
from decidendi.render.records import as_text, write_record

_COLUMNS = ("id", "name", "year", "state", "outcome", "violated", "at_issue", "score", "link")
_NARROWEST_COLUMN = 38
_LONGEST_CONCLUSION = 120


def write_table(rankings: Iterable[Ranking], top: int, file: TextIO) -> None:
    console = open_console(file)
    for ranking in rankings:
        console.print(Group(plain(f"Decided cases like {ranking.id}", "bold"), Rule(style="dim")))
        groups = ranking.by_outcome(top)
        if not any(groups.values()):
            console.print("No case in the index passes the filters and shares words with it.\n")
            continue
        outcomes = list(groups)
        abreast = 2 if console.width >= 2 * _NARROWEST_COLUMN + 3 else 1
        for start in range(0, len(outcomes), abreast):
            row = outcomes[start : start + abreast]
            table = Table.grid(*(Column(ratio=1, overflow="fold") for _ in row), padding=(0, 3), expand=True)
            table.add_row(*(_column(outcome, groups[outcome]) for outcome in row))
            console.print(table)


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


def _column(outcome: str, found: Sequence[Similar]) -> Group:
    lines = [
        plain("No outcome recorded" if outcome == NO_OUTCOME else f"Outcome: {outcome}", "bold cyan"),
        Text(),
    ]
    for one in found:
        case = one.case
        particulars = (str(case.year or ""), ", ".join(case.states), f"score {one.score:.2f}")
        lines += [plain(case.name, "bold"), plain(" · ".join(filter(None, particulars)), "dim")]
        if case.outcome is None and 0 < len(case.conclusion) <= _LONGEST_CONCLUSION:
            lines.append(plain(case.conclusion))
        articles = {"At issue": case.at_issue, "Violated": case.violated}
        if listed := [f"{name}: {', '.join(labels)}." for name, labels in articles.items() if labels]:
            lines.append(plain(" ".join(listed)))
        lines.append(
            plain(("" if one.paragraph is None else f"§ {one.paragraph} ") + f"“{one.passage}”", "italic")
        )
        lines += [plain(case.link, "dim"), Text()] if case.link else [Text()]
    return Group(*lines) if found else Group(*lines, Text("No case.", "dim"), Text())
