"""An audit as terminal text."""

import textwrap
from collections.abc import Iterator

from rich.console import Console, Group
from rich.text import Text

from decidendi.evaluation.audit.findings import Audit, Finding, Trial
from decidendi.render.console import plain
from decidendi.render.grids import Grid, figure
from decidendi.render.printable import one_line
from decidendi.render.wording import counted


def print_audit(audit: Audit, console: Console) -> None:
    cases, findings = counted(audit.cases, "case"), counted(len(audit.findings), "finding")
    console.print(plain(f"{audit.corpus}: {cases}, {findings}", "bold"))
    if audit.trials:
        console.print()
        console.print(plain(f"The AUC of each shortcut alone, on {audit.held_out}. Chance is 0.5."))
        console.print(
            plain("* marks one that is strong and beyond chance, and (…) the label that it tells best.")
        )
        console.print(_trials(audit))
    for finding in audit.findings:
        console.print()
        console.print(plain(f"{finding.kind.capitalize()}: {finding.subject}", "bold"))
        console.print(Group(*_body(finding, console.width)))
    if audit.skipped:
        console.print()
    for check in audit.skipped:
        console.print(plain(f"Not checked: {check}."))


def _trials(audit: Audit) -> Grid:
    trials = {(trial.shortcut, trial.target): trial for trial in audit.trials}
    targets = list(dict.fromkeys(target for _, target in trials))
    rows = [
        (name, *(_cell(trials.get((name, target))) for target in targets))
        for name in dict.fromkeys(shortcut for shortcut, _ in trials)
    ]
    return Grid(("shortcut", *targets), rows)


def _cell(trial: Trial | None) -> str:
    if trial and trial.flagged:
        return f"({trial.label}) *{figure(trial.auc)}"
    return figure(trial.auc if trial else None)


def _body(finding: Finding, width: int) -> Iterator[Text]:
    yield _indented(finding.summary, 2, width)
    for one in finding.examples:
        yield _indented(f"{one.detail} ({', '.join(one.ids)})" if one.ids else one.detail, 4, width)
    yield _indented(f"Remedy: {finding.remedy}", 2, width)


def _indented(line: str, depth: int, width: int) -> Text:
    return Text(textwrap.indent(textwrap.fill(one_line(line), max(width - depth, 1)), " " * depth))
