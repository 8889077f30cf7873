"""Documents, and perhaps an existing corpus, become one labelled corpus."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from decidendi.corpora.building.choosing import assign_splits, find_repeats, top_up_cases
from decidendi.corpora.building.labelling import Entry, make_entry
from decidendi.corpora.building.sources import existing_entry, read_documents, read_existing
from decidendi.corpora.built import CREDIT
from decidendi.corpora.corpus import Case, Corpus
from decidendi.corpora.hudoc.filters import LANGUAGES, chosen
from decidendi.corpora.spool import Spool
from decidendi.documents.columns import USUAL_COLUMNS, Columns
from decidendi.errors import DecidendiError

_LATER_FIRST = {"test": 0, "dev": 1}


@dataclass
class Built:
    corpus: Corpus = field(default_factory=lambda: Corpus("HUDOC", (), court="ecthr", credit=CREDIT))
    added: int = 0
    left_out: dict[str, list[str]] = field(default_factory=dict)
    """The ids of the documents that became no case, by reason."""
    errors: list[DecidendiError] = field(default_factory=list)
    """The files that could not be read."""

    def leave_out(self, name: str, reason: str) -> None:
        self.left_out.setdefault(reason, []).append(name)


def build_corpus(
    inputs: Iterable[str | Path],
    *,
    metadata: Path | None = None,
    merge: Path | None = None,
    top_up: int | None = None,
    language: str | None = None,
    test_from: int | None = None,
    columns: Columns = USUAL_COLUMNS,
    track: Callable[[Iterable[Any]], Iterable[Any]] = iter,
) -> Built:
    """`decidendi.corpora.built.write_corpus` saves the result's corpus."""
    if top_up is not None and merge is None:
        raise DecidendiError("--top-up adds to an existing corpus: name it with --merge")
    languages = chosen("language", language, LANGUAGES)
    existing = read_existing(merge) if merge else None
    built, spool = Built(), Spool()

    new: list[Entry] = []
    for item in track(read_documents(inputs, metadata, columns)):
        if isinstance(item, DecidendiError):
            built.errors.append(item)
        elif isinstance(entry := make_entry(item[0], item[1], spool), str):
            built.leave_out(item[0].id, entry)
        elif languages and entry.record.language not in languages:
            built.leave_out(item[0].id, "in another language")
        else:
            new.append(entry)
    old = [existing_entry(case, existing.name, spool) for case in track(existing.cases)] if existing else []
    old, new = _without_repeats(old, new, built)

    kept = [entry.case for entry in old]
    # A test split that exists stays as it is, so that figures on it can still be compared.
    tested = test_from is None and any(case.split == "test" for case in kept)
    added = [entry.case for entry in new] if tested else assign_splits(new, test_from)
    if top_up is not None:
        taken = top_up_cases(kept, added, top_up)
        for case in (case for index, case in enumerate(added) if index not in taken):
            built.leave_out(case.id, "no rare article is violated in it")
        added = [added[index] for index in sorted(taken)]
    built.corpus, built.added = replace(built.corpus, cases=_distinctly_named([*kept, *added])), len(added)
    return built


def _without_repeats(old: list[Entry], new: list[Entry], built: Built) -> tuple[list[Entry], list[Entry]]:
    """Of a group of copies, the one that stays is a test case, else an existing one, else an English one."""
    old = sorted(old, key=lambda entry: _LATER_FIRST.get(entry.case.split, len(_LATER_FIRST)))
    new = sorted(new, key=_preference)
    entries = [*old, *new]
    repeats = find_repeats(entries)
    kept: tuple[list[Entry], list[Entry]] = [], []
    for index, entry in enumerate(entries):
        if index in repeats and entry.case.split != "test":
            built.leave_out(entry.case.id, repeats[index])
        elif not entry.case.read_text():
            built.leave_out(entry.case.id, "no facts")
        else:
            kept[index >= len(old)].append(entry)
    return kept


def _preference(entry: Entry) -> tuple[bool, ...]:
    return entry.record.language != "ENG", "outcome" not in entry.case.labels, not entry.record.conclusion


def _distinctly_named(cases: Sequence[Case]) -> tuple[Case, ...]:
    """Two folders can each hold a judgment.pdf."""
    named: dict[str, Case] = {}
    for place, case in enumerate(cases, start=1):
        name = f"{case.id} ({place})" if case.id in named else case.id
        named[name] = replace(case, id=name)
    return tuple(named.values())
