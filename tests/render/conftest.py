import pytest

from decidendi.courts.preparation import prepare
from decidendi.documents.document import Document
from decidendi.explain.explanation import Explanation, Passage
from decidendi.runtime.manifest import Manifest, Target
from decidendi.runtime.prediction import Answer, Prediction

TEXT = "7. The officers beat him.\n\n8. A doctor saw no injuries.\n\n9. He complained."


@pytest.fixture
def manifest():
    def target(name, title, kind, rates):
        labels, base_rates = tuple(rates), tuple(rates.values())
        return Target(
            name=name, title=title, kind=kind, labels=labels, base_rates=base_rates, biases=base_rates
        )

    targets = (
        target("outcome", "If the Court gives judgment", "single", {"no violation": 0.16, "violation": 0.84}),
        target("violated", "Articles violated", "multi", {"3": 0.2, "5": 0.15, "P1-1": 0.12}),
    )
    return Manifest(name="ecthr", recipe="scan", court="ecthr", notice="Only an estimate.", targets=targets)


@pytest.fixture
def predict():
    """Builds a prediction or, given the weights of its sentences, an explanation."""

    def build(text=TEXT, id="case.txt", weights=None, **answers):
        prepared = prepare(Document(text, id), "ecthr")
        targets = {
            "outcome": Answer("violation", {"no violation": 0.09, "violation": 0.91}),
            "violated": Answer(("3",), {"3": 0.71, "5": 0.22, "P1-1": 0.01}),
        } | answers
        if weights is None:
            return Prediction(prepared, targets)
        passages = tuple(
            Passage(start, end, prepared.paragraph_at(start), weight, text[start:end])
            for (start, end), weight in zip(prepared.spans, weights, strict=False)
        )
        return Explanation(prepared, targets, ("outcome", "violation"), passages)

    return build
