"""The answer where a model can find it: in a case's own text, or in a copy of the case."""

from collections.abc import Iterator, Sequence

from decidendi.corpora.corpus import Case
from decidendi.corpora.duplicates import exact_copies, near_copies
from decidendi.evaluation.audit.findings import MOST_EXAMPLES, Example, Finding
from decidendi.evaluation.audit.traits import Traits


def ruling_language(cases: Sequence[Case], traits: Sequence[Traits]) -> Iterator[Finding]:
    ids: dict[str, list[str]] = {}
    for case, one in zip(cases, traits, strict=True):
        if one.ruling_wording:
            ids.setdefault(one.ruling_wording, []).append(case.id)
    if count := sum(map(len, ids.values())):
        commonest = sorted(ids, key=lambda wording: -len(ids[wording]))[:MOST_EXAMPLES]
        yield Finding(
            "ruling language",
            "text",
            f"{count:,} of {len(cases):,} cases ({count / len(cases):.1%}) hold the words of a ruling.",
            {"cases": count, "share": round(count / len(cases), 4)},
            tuple(Example(tuple(ids[words][:2]), f'"{words}": {len(ids[words]):,}') for words in commonest),
            "Read the examples: a quotation of another court is harmless. If it is the case's own ruling, "
            "train with --court, or cut the reasoning and the ruling from the text.",
        )


def duplicates(cases: Sequence[Case], traits: Sequence[Traits]) -> Iterator[Finding]:
    sketches = [one.sketch for one in traits]
    labels = [tuple(sorted(case.gold.items())) for case in cases]
    near = [g for g in near_copies(sketches, labels) if len({sketches[index].digest for index in g}) > 1]
    for subject, groups in (("copies", exact_copies(sketches)), ("near copies", near)):
        if not groups:
            continue
        crossing = [group for group in groups if len({cases[index].split for index in group}) > 1]
        conflicting = sum(len({labels[index] for index in group}) > 1 for group in groups)
        count = sum(map(len, groups))
        shown = [*crossing, *(group for group in groups if group not in crossing[:MOST_EXAMPLES])]
        yield Finding(
            "duplicates",
            subject,
            f"{count:,} cases are {subject} of each other. Of their groups ({len(groups):,}), "
            f"{len(crossing):,} cross splits and {conflicting:,} differ in their labels.",
            {
                "cases": count,
                "groups": len(groups),
                "across_splits": len(crossing),
                "conflicting": conflicting,
            },
            tuple(_example([cases[index] for index in group]) for group in shown[:MOST_EXAMPLES]),
            "Keep one case of each group, or all of a group in one split. `train` leaves out the copies "
            "of its test and validation cases.",
        )


def _example(group: Sequence[Case]) -> Example:
    one_of_each = {case.split: case.id for case in group}
    ids = list(dict.fromkeys([*one_of_each.values(), *(case.id for case in group)]))[:MOST_EXAMPLES]
    return Example(tuple(ids), f"{len(group):,} cases in {' and '.join(one_of_each)}")
