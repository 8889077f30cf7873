import numpy as np
import pytest

import decidendi
from decidendi.training.augmentation import augmented
from decidendi.training.balance import class_weighted, oversampled, recency_weighted
from decidendi.training.config import Augment, Config
from decidendi.training.loss import label_tensors
from decidendi.training.progress import Progress
from decidendi.training.selection import select


@pytest.fixture(scope="module")
def rows(toy):
    labels = ["won"] * 7 + ["lost"] * 43
    return [
        {"text": toy.text(label, seed=n), "label": label, "topics": ["land"] if n % 10 == 9 else []}
        for n, label in enumerate(labels)
    ]


def chosen(rows, target):
    config = Config(corpus={"labels": [target]})
    selection = select(decidendi.load_corpus(rows, config.corpus), config, Progress(False))
    return selection.both, selection.targets


def test_oversampling_evens_the_labels_and_loses_no_case(rows):
    examples, targets = chosen(rows, "label")
    more = oversampled(examples, targets, 0)
    assert more.gold.sum(axis=0).tolist() == [43, 43]
    assert {case.id for case in more.cases} == {case.id for case in examples.cases}
    assert [one.document.id for one in more.prepared] == [case.id for case in more.cases]
    assert oversampled(*chosen(rows, "topics"), 0).gold.sum() == 5 * 3


@pytest.mark.parametrize("target", ["label", "topics"])
def test_class_weights_give_a_label_and_its_absence_the_same_say(rows, target):
    gold, weights = label_tensors(class_weighted(*chosen(rows, target)).take(range(49, -1, -1)))
    np.testing.assert_allclose((gold * weights).sum(dim=0), 25, rtol=1e-5)
    np.testing.assert_allclose(((1 - gold) * weights).sum(dim=0), 25, rtol=1e-5)


def test_augmentation_adds_seeded_copies_with_the_same_labels(rows):
    first, again, other = (augmented(chosen(rows, "label")[0], Augment(copies=2), seed) for seed in (0, 0, 1))
    texts = [one.text for one in first.prepared]
    assert texts[:50] == [row["text"] for row in rows]
    assert len(set(texts)) == 150
    assert texts == [one.text for one in again.prepared] != [one.text for one in other.prepared]
    assert [one.document.id for one in first.prepared] == [case.id for case in first.cases]
    assert (first.gold[:50] == first.gold[100:]).all()
    emptied = augmented(first.take([0]), Augment(copies=1, drop_sentences=0.9999, drop_words=0.9999), 0)
    assert emptied.prepared[1].words == 1


@pytest.mark.parametrize("recipe", ["svm", "scan"])
def test_each_changes_what_is_learnt_and_not_the_base_rates(rows, recipe, tiny_encoder):
    settings = (
        {"encoder": str(tiny_encoder), "channels": 4, "heads": 1, "epochs": 1} if recipe == "scan" else {}
    )
    plain, *changed = (
        decidendi.train(rows, recipe=recipe, config=config | {"settings": settings}, progress=False).manifest
        for config in [
            {},
            {"balance": {"class_weights": True}},
            {"balance": {"oversample": True}},
            {"augment": {"copies": 1}},
        ]
    )
    for manifest in changed:
        assert manifest.files != plain.files
        assert manifest.targets[0].base_rates == plain.targets[0].base_rates
        assert manifest.validation["label"]["cases"] == plain.validation["label"]["cases"]


def test_a_case_that_is_a_half_life_older_counts_for_half(rows):
    dated = [row | {"year": 2000 + 7 * (n % 2)} for n, row in enumerate(rows)]
    weights = recency_weighted(chosen(dated, "label")[0], 7).loss_weights[:, 0]
    np.testing.assert_allclose(weights, [2 / 3, 4 / 3] * 25, rtol=1e-6)
    with pytest.raises(decidendi.DecidendiError, match="do not all have a year"):
        recency_weighted(chosen(rows, "label")[0], 7)


def test_a_copy_counts_for_its_share_of_the_original(rows):
    examples = class_weighted(*chosen(rows, "label"))
    weights = augmented(examples, Augment(copies=1, weight=0.25), 0).loss_weights
    np.testing.assert_allclose(weights, np.vstack([examples.loss_weights, examples.loss_weights / 4]))
