"""Which entries go into the corpus, and into which split."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b

from decidendi.corpora.building.labelling import Entry
from decidendi.corpora.corpus import Case
from decidendi.corpora.duplicates import near_copies

TEST_SHARE = 0.15


def find_repeats(entries: Sequence[Entry]) -> dict[int, str]:
    """By index, the entries that repeat an earlier one, and how."""
    repeats: dict[int, str] = {}
    first_with: dict[Hashable, Entry] = {}
    for index, entry in enumerate(entries):
        for key in _identities(entry):
            if (first := first_with.setdefault(key, entry)) is entry:
                continue
            if first.record.language != entry.record.language:
                repeats.setdefault(index, "another language version of a case")
            elif key[0] != "application":
                repeats.setdefault(index, "the same document twice")
    rest = [index for index in range(len(entries)) if index not in repeats]
    labels = [tuple(sorted(entries[index].case.labels.items())) for index in rest]
    for _, *copies in near_copies([entries[index].sketch for index in rest], labels):
        repeats |= {rest[copy]: "a copy or near copy of another case" for copy in copies}
    return repeats


def _identities(entry: Entry) -> Iterator[tuple[str, ...]]:
    record = entry.record
    if record.item_id:
        yield "id", record.item_id
    if record.ecli:
        yield "ecli", record.ecli
    if record.application and record.date:
        yield "application", record.application, str(record.date)


def assign_splits(entries: Sequence[Entry], test_from: int | None) -> list[Case]:
    """Tests on the latest cases, as a model is used on cases later than those that it learnt from."""
    cases = [entry.case for entry in entries]
    if test_from is not None:
        test = {index for index, case in enumerate(cases) if (case.year or 0) >= test_from}
    else:
        # Undated cases sort first, by a hash, so that the order of the files does not matter.
        def lateness(index: int) -> tuple[str, bytes]:
            return str(entries[index].record.date or ""), blake2b(cases[index].id.encode()).digest()

        test = set(sorted(range(len(cases)), key=lateness, reverse=True)[: round(TEST_SHARE * len(cases))])
    return [replace(case, split="test" if index in test else "train") for index, case in enumerate(cases)]


def top_up_cases(existing: Sequence[Case], new: Sequence[Case], least: int) -> set[int]:
    """The indexes of the new cases that bring each violated article up to `least` training cases."""
    learnt = (case for case in existing if case.split != "test")
    counts = Counter(article for case in learnt for article in case.labels.get("violated", ()))
    taken = set()
    for index, case in enumerate(new):
        violated = case.labels.get("violated", ())
        if case.split == "test":
            taken.add(index)
        elif any(counts[article] < least for article in violated):
            taken.add(index)
            counts.update(violated)
    return taken
