"""Scores explanations against people's, and against the model's own behaviour."""

import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from decidendi.corpora.corpus import Case, Corpus, Track
from decidendi.corpora.rationales import Cited, Gold, line_starts
from decidendi.courts.preparation import Prepared
from decidendi.errors import DecidendiError
from decidendi.evaluation.agreement import OPENING, RANDOM, TAIL, Figures, with_citations, with_experts
from decidendi.evaluation.explanation_report import ExplanationReport, Means
from decidendi.evaluation.faithfulness import faithfulness, log_odds_falls
from decidendi.evaluation.scoring import ALL
from decidendi.explain.explanation import Explanation, Passage
from decidendi.explain.occlusion import Explainer
from decidendi.explain.passages import fill, word_counts
from decidendi.runtime import fingerprints
from decidendi.runtime.predictor import Predictor

PASSAGES = "passages"


class _Entrant:
    """A model, and the way in which it is explained."""

    def __init__(self, predictor: Predictor, method: str, budget: float) -> None:
        self.predictor = predictor
        self.within_budget = Explainer(predictor, budget, None, method)
        self.in_full = Explainer(predictor, 1, None, method)

    def has_seen(self, prepared: Prepared) -> bool:
        salience = self.in_full.salience
        own = fingerprints.fingerprints(prepared, self.predictor.manifest.court)
        return self.predictor.was_trained_on(prepared) or (
            salience is not None and any(mark in salience.trained_on for mark in own)
        )


def evaluate_explanations(
    predictors: Mapping[str, Predictor],
    corpus: Corpus,
    gold: Gold,
    *,
    budget: float = 0.2,
    split: str = "test",
    methods: Sequence[str] = ("occlusion",),
    track: Track = iter,
) -> ExplanationReport:
    """Scores every model on the same cases: those with a gold explanation that none was trained on.

    `methods` has one method for all the models, one for each, or several for a single model.
    """
    entrants = _entrants(predictors, methods, budget)
    split, cases = _choose_cases(corpus, gold, split)
    known = {case.id for case in corpus.cases}
    left_out = Counter({"the corpus lacks them": sum(id not in known for id in gold.cases)})
    agreed, faithful, deletion = Means(), Means(), Means()
    scored = 0
    for case in track(cases):
        document = case.document
        prepared = {name: one.predictor.prepare(document) for name, one in entrants.items()}
        if any(one.has_seen(prepared[name]) for name, one in entrants.items()):
            left_out["a model was trained on them"] += 1
            continue
        if not all(one.sentences for one in prepared.values()):
            left_out["nothing is left to read"] += 1
            continue
        scored += 1
        chosen = {}
        for name, one in entrants.items():
            [explanation] = one.within_budget.explain([prepared[name]], answer_all=True)
            chosen[name] = _sentences(prepared[name], explanation.passages)
            selections = {PASSAGES: chosen[name]} | _baselines(prepared[name], chosen[name])
            faithful.add({name: _faithfulness(one.predictor, explanation, selections)})
            deletion.add({"": {name: _deletion(one.predictor, explanation)}})
        if isinstance(gold, Cited):
            if max(gold.cases[case.id]) >= len(line_starts(document.text)):
                raise DecidendiError(f"{case.id}: has fewer lines than its cited paragraphs count")
            rankings = {
                name: [passage.start for passage in one.in_full.explain([prepared[name]], True)[0].passages]
                for name, one in entrants.items()
            }
            agreed.add(with_citations(document.text, rankings, gold.cases[case.id]))
        else:
            agreed.add(with_experts(_texts(prepared, chosen), gold.cases[case.id]))
    if not scored:
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in (+left_out).items())
        raise DecidendiError(f"{corpus.name}: no case with a gold explanation can be scored ({reasons})")
    return ExplanationReport(
        corpus=corpus.name,
        split=split,
        budget=budget,
        cases=scored,
        left_out={reason: count for reason, count in left_out.items() if count},
        by_expert=agreed.result(),
        faithfulness=faithful.result(),
        deletion=deletion.result()[""],
    )


def _entrants(
    predictors: Mapping[str, Predictor], methods: Sequence[str], budget: float
) -> dict[str, _Entrant]:
    count = max(len(predictors), len(methods))
    if {len(predictors), len(methods)} - {1, count}:
        raise DecidendiError("give one --method for all the models, or one for each")
    entrants: dict[str, _Entrant] = {}
    for place in range(count):
        name, predictor = list(predictors.items())[place % len(predictors)]
        method = methods[place % len(methods)]
        name += f", {method}" if len(set(methods)) > 1 else ""
        if name in (*entrants, RANDOM, OPENING, TAIL):
            name += f" ({place + 1})"
        entrants[name] = _Entrant(predictor, method, budget)
    return entrants


def _choose_cases(corpus: Corpus, gold: Gold, split: str) -> tuple[str, list[Case]]:
    cases = [case for case in corpus.cases if case.id in gold.cases]
    if not cases:
        raise DecidendiError(f"{corpus.name}: has none of the ids that the gold explanations name")
    splits = sorted({case.split for case in cases})
    # ILDC keeps its explained cases in a split of their own.
    if split == "test" and len(splits) == 1:
        split = splits[0]
    if split != ALL and split not in splits:
        raise DecidendiError(
            f"{corpus.name}: no case of split {split!r} has a gold explanation: "
            f"give --split {', '.join(splits)} or {ALL}"
        )
    return split, [case for case in cases if split in (case.split, ALL)]


def _sentences(prepared: Prepared, passages: Iterable[Passage]) -> list[int]:
    places = ((bisect_left(prepared.spans, (at,)) for at in (one.start, one.end)) for one in passages)
    return [index for first, last in places for index in range(first, last)]


def _baselines(prepared: Prepared, chosen: Sequence[int]) -> dict[str, list[int]]:
    """Sentences of as many words as the chosen ones, picked with no regard to what they say."""
    words, order = word_counts(prepared), range(len(prepared.spans))
    shuffled = random.Random(prepared.document.id.encode(errors="replace")).sample(order, len(order))
    room = sum(words[index] for index in chosen)
    rankings = {RANDOM: shuffled, OPENING: order, TAIL: order[::-1]}
    return {name: fill(ranking, words, room) for name, ranking in rankings.items()}


def _texts(prepared: Mapping[str, Prepared], chosen: Mapping[str, list[int]]) -> dict[str, str]:
    """Each model's sentences, and the baselines at the first model's length, in the case's own order."""

    def joined(one: Prepared, sentences: list[int]) -> str:
        return " ".join(one.document.text[slice(*one.spans[index])] for index in sorted(sentences))

    first = next(iter(chosen))
    baselines = _baselines(prepared[first], chosen[first])
    texts = {name: joined(prepared[name], sentences) for name, sentences in chosen.items()}
    return texts | {name: joined(prepared[first], sentences) for name, sentences in baselines.items()}


def _faithfulness(
    predictor: Predictor, explanation: Explanation, selections: Mapping[str, list[int]]
) -> dict[str, Figures]:
    words, found = word_counts(explanation.prepared), faithfulness(predictor, explanation, selections)
    return {
        name: {"words": sum(words[index] for index in chosen) / sum(words)} | found[name]
        for name, chosen in selections.items()
    }


def _deletion(predictor: Predictor, explanation: Explanation) -> Figures:
    prepared = explanation.prepared
    supporting = _sentences(prepared, (one for one in explanation.passages if one.weight > 0))
    as_much = _baselines(prepared, supporting)[RANDOM] if supporting else []
    fall, by_chance = log_odds_falls(predictor, explanation, supporting, as_much)
    return {"supporting": fall, "random": by_chance, "random_absolute": abs(by_chance)}
