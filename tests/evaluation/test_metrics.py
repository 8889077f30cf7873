import numpy as np
import pytest
from sklearn import metrics as oracle
from sklearn.calibration import calibration_curve

from decidendi.evaluation import metrics


def draw(kind, labels, seed, cases=80):
    """Probabilities are rounded, so that ranks tie and some fall on the edge of a bin."""
    random = np.random.default_rng(seed)
    if kind == "multi":
        gold = random.random((cases, labels)) < 0.3
        probabilities = (0.3 * gold + 0.7 * random.random(gold.shape)).round(1)
        return gold, probabilities, probabilities >= 0.5
    one_hot = np.eye(labels, dtype=bool)
    gold = one_hot[random.integers(labels, size=cases)]
    probabilities = 0.2 * gold + 0.8 * random.dirichlet(np.ones(labels), cases).round(1)
    return gold, probabilities, one_hot[probabilities.argmax(1)]


SHAPES = [("single", 2), ("single", 4), ("multi", 5)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("kind", "labels"), SHAPES)
def test_figures_agree_with_scikit_learn(kind, labels, seed):
    gold, probabilities, predicted = draw(kind, labels, seed)
    found = metrics.summarise(kind, gold, probabilities, predicted)

    assert found["accuracy"] == pytest.approx(oracle.accuracy_score(gold, predicted))
    assert found["auc"] == pytest.approx(oracle.roc_auc_score(gold, probabilities))
    for average in metrics.AVERAGES:
        expected = oracle.precision_recall_fscore_support(gold, predicted, average=average, zero_division=0)
        ours = [found[f"{average}_{name}"] for name in ("precision", "recall", "f1")]
        assert ours == pytest.approx(expected[:3])


def test_confusion_agrees_with_scikit_learn():
    gold, _, predicted = draw("single", 4, 0)
    expected = oracle.confusion_matrix(gold.argmax(1), predicted.argmax(1))
    assert metrics.confusion(gold, predicted).tolist() == expected.tolist()


def test_bins_agree_with_scikit_learn():
    gold, probabilities, _ = draw("multi", 5, 0)
    bins = metrics.Reliability.of("multi", gold, probabilities)
    frequency, probability = calibration_curve(gold.ravel(), probabilities.ravel(), n_bins=10)
    assert bins.frequency[bins.counts > 0] == pytest.approx(frequency)
    assert bins.probability[bins.counts > 0] == pytest.approx(probability)


def test_calibration_error_of_two_labels_does_not_let_opposite_errors_cancel():
    second = np.array([0.25] * 4 + [0.75] * 4)
    held = np.array([True, True, False, False, True, True, True, True])
    bins = metrics.Reliability.of("single", np.c_[~held, held], np.c_[1 - second, second])
    assert bins.error == pytest.approx(0.25)


def test_calibration_error_of_many_labels_is_that_of_the_likeliest():
    probabilities = np.array([[0.8, 0.1, 0.1], [0.1, 0.8, 0.1]])
    gold = np.eye(3, dtype=bool)[[0, 2]]
    assert metrics.Reliability.of("single", gold, probabilities).error == pytest.approx(0.3)


def test_a_label_that_never_occurs_does_not_lower_the_macro_average():
    gold = np.array([[True, False, False], [False, True, False]])
    found = metrics.summarise("multi", gold, gold.astype(float), gold)
    assert (found["macro_f1"], found["auc"]) == (1, 1)


def test_one_class_has_no_auc():
    gold = np.array([[True, False]] * 3)
    assert "auc" not in metrics.summarise("single", gold, gold.astype(float), gold)


@pytest.mark.parametrize(("kind", "labels"), SHAPES)
def test_resamples_are_scored_in_one_call(kind, labels):
    arrays = draw(kind, labels, 0)
    resamples = np.random.default_rng(0).integers(80, size=(3, 80))
    weights = np.array([np.bincount(rows, minlength=80) for rows in resamples], dtype=float)
    together = metrics.figures(kind, *arrays, weights)
    for place, rows in enumerate(resamples):
        alone = metrics.figures(kind, *(array[rows] for array in arrays))
        assert {name: values[place] for name, values in together.items()} == pytest.approx(
            {name: float(value) for name, value in alone.items()}
        )


def test_the_published_scoring_adds_a_column_for_rows_without_a_label():
    gold, probabilities, predicted = draw("multi", 5, 0)
    # A label that never occurs still counts in LexGLUE's macro average.
    gold[:, 0] = predicted[:, 0] = False
    found = metrics.summarise("multi", gold, probabilities, predicted)
    gold, predicted = (np.c_[labels, labels.sum(1) == 0] for labels in (gold, predicted))
    assert (gold[:, -1] != predicted[:, -1]).any()
    for average in metrics.AVERAGES:
        expected = oracle.f1_score(gold, predicted, average=average, zero_division=0)
        assert found[f"with_none_{average}_f1"] == pytest.approx(expected)


def test_the_roc_curve_agrees_with_scikit_learn():
    gold, probabilities, _ = draw("multi", 1, 0)
    expected = oracle.roc_curve(gold[:, 0], probabilities[:, 0], drop_intermediate=False)[:2]
    assert np.allclose(metrics.roc_curve(gold[:, 0], probabilities[:, 0]), expected)
