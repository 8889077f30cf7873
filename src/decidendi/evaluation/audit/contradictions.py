"""Labels that say otherwise than the case's own conclusion or ruling."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from decidendi.corpora.conclusion import parse_conclusion
from decidendi.corpora.corpus import Case
from decidendi.corpora.ecthr_targets import OUTCOMES, outcome_of
from decidendi.corpora.labels import each_label, label_key
from decidendi.courts.court import Label
from decidendi.courts.ecthr.articles import SUBSTANTIVE, merge_protocol
from decidendi.evaluation.audit.findings import MOST_EXAMPLES, Example, Finding
from decidendi.evaluation.audit.traits import Traits

# A list of articles under any other name may be those alleged, which a conclusion does not contradict.
_VIOLATED = ("violated", "violation", "violations", "violated_articles", "label", "labels")
_OUTCOME = ("outcome", "violation", "label")
_PROTOCOLS = {merge_protocol(article) for article in SUBSTANTIVE if article.startswith("P")}
_BINARY = {"0": OUTCOMES[0], "false": OUTCOMES[0], "1": OUTCOMES[1], "true": OUTCOMES[1]}


def stated_labels(case: Case, traits: Traits) -> Mapping[str, Label]:
    """What HUDOC's conclusion says of the merits, else what the ruling in the text does."""
    conclusion = parse_conclusion(case.metadata.get("conclusion", ""))
    if conclusion.violated or conclusion.not_violated:
        return {"outcome": outcome_of(conclusion.violated), "violated": tuple(conclusion.violated)}
    return (
        {"outcome": OUTCOMES[0], "violated": ()} if conclusion.decision == "inadmissible" else traits.stated
    )


def contradictions(cases: Sequence[Case], stated: Sequence[Mapping[str, Label]]) -> Iterator[Finding]:
    for target in dict.fromkeys(name for case in cases for name in case.gold):
        pairs = [(c, said) for c, said in zip(cases, stated, strict=True) if said and target in c.gold]
        labels = {label for case in cases for label in each_label(case.gold.get(target, ()))}
        if any(isinstance(case.gold[target], tuple) for case, _ in pairs):
            if target.casefold() not in _VIOLATED or labels.isdisjoint(SUBSTANTIVE):
                continue
            whole = not labels.isdisjoint(_PROTOCOLS)
            faults = {c.id: _article_faults(c.gold[target], said, labels, whole) for c, said in pairs}
        else:
            spelling = _outcome_spelling(target, labels, [said for _, said in pairs])
            faults = {c.id: _outcome_faults(spelling, c.gold[target], said) for c, said in pairs}
        if wrong := {name: found for name, found in faults.items() if found}:
            yield _finding(target, wrong, len(pairs))


def _article_faults(gold: Label, said: Mapping[str, Label], labels: set[str], whole: bool) -> list[str]:
    """Only articles that the corpus uses can be missing: it may have left the rare ones out on purpose."""
    if "violated" not in said:
        return []
    found = {merge_protocol(article) if whole else article for article in said["violated"]}
    rights = SUBSTANTIVE | _PROTOCOLS
    missing, extra = ((found & labels) - set(gold)) & rights, (set(gold) - found) & rights
    return [
        *(f"{a} is missing" for a in sorted(missing)),
        *(f"{a} is not found violated" for a in sorted(extra)),
    ]


def _outcome_spelling(target: str, labels: set[str], stated: Sequence[Mapping[str, Label]]) -> dict[str, str]:
    """For each label of the target, the stated outcome that it means. Empty if it is no outcome."""
    outcomes = {str(said["outcome"]) for said in stated if "outcome" in said}
    meanings = {label_key(outcome): outcome for outcome in outcomes}
    if not outcomes.isdisjoint(OUTCOMES):
        meanings |= {label_key(outcome): outcome for outcome in OUTCOMES}
        meanings |= _BINARY if target.casefold() in _OUTCOME else {}
    return {label: meanings[label_key(label)] for label in labels if label_key(label) in meanings}


def _outcome_faults(spelling: Mapping[str, str], gold: Label, said: Mapping[str, Label]) -> list[str]:
    meant, stated = spelling.get(str(gold)), said.get("outcome")
    comparable = meant is not None and (stated in spelling.values() or {meant, stated} <= set(OUTCOMES))
    return [f"{gold} where the case says {stated}"] if comparable and meant != stated else []


def _finding(target: str, wrong: Mapping[str, list[str]], compared: int) -> Finding:
    counts = Counter(fault for faults in wrong.values() for fault in faults)
    commonest = counts.most_common(MOST_EXAMPLES)
    return Finding(
        "contradiction",
        target,
        f"{target} contradicts the conclusion or the ruling in {len(wrong):,} of {compared:,} cases. "
        f"The commonest fault: {commonest[0][0]} ({commonest[0][1]:,}).",
        {"cases": len(wrong), "compared": compared, **counts},
        tuple(
            Example(
                tuple(name for name, faults in wrong.items() if fault in faults)[:2], f"{fault}: {count:,}"
            )
            for fault, count in commonest
        ),
        "Take the labels from the conclusion, as `corpus build` does, and as `train` does for the 2019 "
        "corpus. Score on the old labels only to compare with published figures.",
    )
