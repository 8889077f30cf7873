import random
import string
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import mutual_info_classif
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

import decidendi
from decidendi import Document
from decidendi.evaluation.scoring import evaluate
from decidendi.runtime.classical import HashedWords
from decidendi.training.classical import Problem, margins, rank_features
from decidendi.training.logistic import vector_blocks
from decidendi.training.recipes import adaboost, bayes, svm, tree
from decidendi.training.vocabulary import fit_ngrams

RECIPES = ["svm", "tree", "bayes", "adaboost"]
TARGETS = ["label", "region", "topics"]


@pytest.fixture(scope="module", params=RECIPES)
def model(request, toy_corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param) / "model"
    config = {"settings": {"rounds": 10}} if request.param == "adaboost" else None
    decidendi.train(
        toy_corpus, recipe=request.param, labels=TARGETS, config=config, out=folder, progress=False
    )
    return decidendi.load(folder)


@pytest.fixture(scope="module")
def problem():
    draw = np.random.default_rng(0)
    vectors = (draw.random((300, 40)) * (draw.random((300, 40)) < 0.4)).astype(np.float32)
    truth = vectors[:, 3] + vectors[:, 20] + draw.normal(0, 0.2, 300) > 0.4
    return Problem(sparse.csr_array(vectors), truth, draw.random(300) + 0.5, np.arange(2, 30), 0)


def fitted(estimator, problem, scale=1):
    vectors = problem.vectors.toarray()[:, problem.selected] * scale
    return estimator.fit(vectors, problem.truth, problem.weights), vectors


def test_every_kind_of_target_is_learnt_and_nothing_is_pickled(model, toy_corpus):
    report = evaluate(model.predictor, toy_corpus)
    assert [report.targets[name].summary()["macro_f1"] for name in TARGETS] == [1, 1, 1]
    assert set(model.manifest.files) >= {"classical.safetensors"}
    assert all(name.endswith((".safetensors", ".npy")) for name in model.manifest.files)


def test_occlusion_equals_leaving_each_sentence_out(model, toy):
    scorer = model.predictor.scorer
    prepared = model.predictor.prepare(Document(toy.text("won", "west", "land", sentences=140)))
    sentences = prepared.sentences
    without = [replace(prepared, sentences=sentences[:i] + sentences[i + 1 :]) for i in range(len(sentences))]
    expected = [scorer.combine(one) for one in scorer.encode(without)]
    np.testing.assert_allclose(scorer.occlude(scorer.encode([prepared])[0]), expected, atol=1e-3)


@pytest.mark.parametrize("text", ["Zzz qqq.", "1.\n2.\n3."])
def test_a_text_of_unknown_words_is_still_explained(model, text):
    assert sum(model.explain(text, answer_all=True).targets["label"].probabilities.values()) == pytest.approx(
        1
    )


@pytest.fixture(scope="module")
def late_cue():
    """Filler of 4,000 made-up words, and in half the cases one sentence that stands past word 600."""
    draw = random.Random(0)
    words = ["".join(draw.choices(string.ascii_lowercase, k=6)) for _ in range(4000)]
    odds = np.cumsum(1 / np.arange(1, 4001)).tolist()
    rows = []
    for number in range(180):
        lines = [
            " ".join(draw.choices(words, cum_weights=odds, k=20)) + "." for _ in range(draw.randint(32, 70))
        ]
        if number % 2:
            lines.insert(draw.randint(30, len(lines)), "Guards beat him.")
        rows.append(
            {"text": "\n".join(lines), "label": number % 2, "split": "train" if number < 120 else "test"}
        )
    return decidendi.load_corpus(rows)


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_defaults_learn_and_cite_a_late_cue_from_120_cases(recipe, late_cue):
    model = decidendi.train(late_cue, recipe=recipe, progress=False)
    assert evaluate(model.predictor, late_cue).targets["label"].summary()["macro_f1"] >= 0.9
    assert model.explain(late_cue.cases[-1].document).passages[0].text == "Guards beat him."


@pytest.mark.parametrize("recipe", RECIPES)
def test_where_there_is_nothing_to_learn_probabilities_stay_near_the_base_rate(recipe, toy):
    rows = [{"text": toy.text(seed=n), "label": n % 2} for n in range(200)]
    config = {"settings": {"rounds": 20}} if recipe == "adaboost" else None
    model = decidendi.train(rows[:160], recipe=recipe, config=config, progress=False)
    found = [one.targets["label"].probabilities["1"] for one in model.predict(r["text"] for r in rows[160:])]
    assert np.abs(np.array(found) - 0.5).mean() < 0.2


def test_nothing_is_fitted_on_test_cases_and_a_refit_keeps_what_validation_chose(toy):
    rows = toy.rows(60)
    changed = [row | {"text": "Other words."} if row["split"] == "test" else row for row in rows]
    first, second, refit = (
        decidendi.train(table, recipe="svm", config={"validation": {"refit": again}}, progress=False).manifest
        for table, again in [(rows, False), (changed, False), (rows, True)]
    )
    assert first == second
    assert refit.settings == first.settings
    assert refit.files["classical.safetensors"] != first.files["classical.safetensors"]


def test_vectors_equal_those_of_scikit_learn(toy):
    texts = [" ".join(toy.filler(6, seed)).replace(".", "") for seed in range(30)]
    tokens = [HashedWords().tokens([text]) for text in texts]
    [ours] = vector_blocks(tokens, fit_ngrams(tokens, 10_000))
    theirs = TfidfVectorizer(token_pattern=r"\w+", ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    theirs = theirs.fit_transform(texts)
    np.testing.assert_allclose((ours @ ours.T).toarray(), (theirs @ theirs.T).toarray(), atol=1e-5)


def test_features_are_ranked_as_scikit_learn_ranks_them(problem):
    present = (problem.vectors > 0).astype(np.float32)
    information = mutual_info_classif(present, problem.truth)
    assert np.all(np.diff(information[rank_features(present, problem.truth, np.ones(300))]) <= 1e-9)


def test_svm_scores_equal_those_of_scikit_learn(problem):
    scale = np.square(problem.vectors.toarray()[:, problem.selected]).sum(axis=1).mean() ** -0.5
    machine, vectors = fitted(LinearSVC(C=0.5), problem, scale)
    ours = margins(svm.learn(problem, svm.Settings()), problem.vectors) + machine.intercept_
    np.testing.assert_allclose(ours, machine.decision_function(vectors), atol=1e-2)


def test_bayes_scores_equal_those_of_scikit_learn(problem):
    problem = replace(problem, selected=np.arange(39))
    counter = MultinomialNB(alpha=0.01).fit(problem.vectors, problem.truth, problem.weights)
    ours = margins(bayes.learn(problem, bayes.Settings()), problem.vectors)
    ours = expit(ours + np.diff(counter.class_log_prior_))
    np.testing.assert_allclose(ours, counter.predict_proba(problem.vectors)[:, 1], atol=1e-4)


def test_tree_scores_equal_those_of_scikit_learn_until_they_are_shrunk(problem):
    grower = DecisionTreeClassifier(criterion="entropy", max_depth=12, min_samples_leaf=5, random_state=0)
    grower, vectors = fitted(grower, problem)
    plain, shrunk = (
        expit(margins(tree.learn(problem, tree.Settings(shrinkage=by)), problem.vectors)) for by in (0, 50)
    )
    np.testing.assert_allclose(plain, grower.predict_proba(vectors)[:, 1], atol=2e-4)
    assert plain.min() < 0.01 < shrunk.min()


def test_adaboost_scores_equal_those_of_scikit_learn(problem):
    booster = AdaBoostClassifier(
        DecisionTreeClassifier(max_depth=2, max_features=10),
        n_estimators=20,
        learning_rate=0.5,
        random_state=0,
    )
    booster, vectors = fitted(booster, problem)
    ours = margins(adaboost.learn(problem, adaboost.Settings(rounds=20, depth=2, tried=10)), problem.vectors)
    np.testing.assert_allclose(
        2 * ours / booster.estimator_weights_.sum(), booster.decision_function(vectors)
    )


def test_adaboost_survives_features_that_tell_nothing():
    problem = Problem(sparse.csr_array(np.ones((8, 2))), np.arange(8) < 4, np.ones(8), np.arange(2), 0)
    assert not margins(adaboost.learn(problem, adaboost.Settings()), problem.vectors).any()
