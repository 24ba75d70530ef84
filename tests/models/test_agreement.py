"""The models beside scikit-learn's, on the real corpora."""

import numpy as np
import pytest
from sklearn import linear_model, multiclass, naive_bayes, svm
from sklearn.metrics import log_loss

from coursekit.models import (
    HiddenLayerClassifier,
    LogisticRegression,
    MulticlassSVM,
    NaiveBayes,
    OneVsAll,
)
from coursekit.reference import multiclass_hinge
from tests.oracles import their_logistic

CORPORA = [("snippets",), ("reviews", 2000, 3000), ("news", None, 3000), ("digits",)]
each_corpus = pytest.mark.parametrize("corpus", CORPORA, ids=lambda corpus: corpus[0])


def objective(model, X, y, strength):
    return log_loss(y, model.predict_proba(X), normalize=False) + strength * np.sum(model.coef_**2)


def hinge_objective(model, X, y):
    scores, penalty = model.decision_function(X), np.sum(model.coef_**2)
    penalty += np.sum(model.intercept_**2)
    if scores.ndim == 1:  # one row of weights stands for two, each of half its size
        scores, penalty = np.column_stack([-scores, scores]) / 2, penalty / 2
    return multiclass_hinge(scores, y) + penalty


@each_corpus
@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("complement", [False, True])
def test_naive_bayes_log_probabilities(counted, corpus, binary, complement):
    X, y, X_test, _ = counted(*corpus)
    ours = NaiveBayes(0.3, binary, complement).fit(X, y)
    clip = (lambda X: (X > 0) * 1) if binary else (lambda X: X)
    theirs = naive_bayes.ComplementNB if complement else naive_bayes.MultinomialNB
    theirs = theirs(alpha=0.3).fit(clip(X), y)
    for method in ("predict_log_proba", "predict_joint_log_proba", "predict_proba"):
        got, want = getattr(ours, method)(X_test), getattr(theirs, method)(clip(X_test))
        np.testing.assert_allclose(got, want, rtol=0, atol=1e-9)
    np.testing.assert_allclose(ours.feature_log_prob_, theirs.feature_log_prob_, rtol=0, atol=1e-9)


@each_corpus
def test_logistic_regression_reaches_the_same_objective(counted, corpus):
    X, y, X_test, _ = counted(*corpus)
    ours = LogisticRegression(strength=2).fit(X, y)
    theirs = their_logistic(2, solver="newton-cg", tol=1e-7).fit(X, y)
    assert objective(ours, X, y, 2) == pytest.approx(objective(theirs, X, y, 2), rel=1e-5)
    assert ours.coef_.shape == theirs.coef_.shape
    np.testing.assert_allclose(ours.predict_proba(X_test), theirs.predict_proba(X_test), atol=5e-3)


@pytest.mark.parametrize("corpus", [("snippets", 2000), ("digits",)], ids=lambda corpus: corpus[0])
def test_minibatch_descent_approaches_the_same_minimum(counted, corpus):
    X, y, _, _ = counted(*corpus)
    strength = 10 if corpus[0] == "snippets" else 300
    best = objective(LogisticRegression(strength).fit(X, y), X, y, strength)
    reached = objective(LogisticRegression(strength, "sgd").fit(X, y), X, y, strength)
    assert best <= reached <= 1.03 * best


@each_corpus
@pytest.mark.filterwarnings("ignore:Liblinear failed to converge")
def test_svm_is_within_a_point_of_crammer_singer(counted, corpus):
    X, y, X_test, y_test = counted(*corpus, whole_test=True)  # four documents of 400 are a point
    ours = MulticlassSVM().fit(X, y)
    theirs = svm.LinearSVC(C=0.5, multi_class="crammer_singer", random_state=0).fit(X, y)
    assert abs(ours.score(X_test, y_test) - theirs.score(X_test, y_test)) <= 0.01
    assert hinge_objective(ours, X, y) <= 1.02 * hinge_objective(theirs, X, y)


def test_svm_nearly_minimises_the_true_hinge(counted):
    X, y, _, _ = counted("digits")
    X = X / 16
    ours = MulticlassSVM().fit(X, y)
    theirs = svm.LinearSVC(C=0.5, multi_class="crammer_singer", max_iter=10**5, random_state=0)
    reached, best = (hinge_objective(model, X, y) for model in (ours, theirs.fit(X, y)))
    assert best <= reached <= 1.005 * best


def test_one_vs_all_predicts_as_one_vs_rest_does(counted):
    X, y, X_test, _ = counted("digits")
    learner = linear_model.RidgeClassifier()
    theirs = multiclass.OneVsRestClassifier(learner).fit(X, y)
    assert (OneVsAll(learner).fit(X, y).predict(X_test) == theirs.predict(X_test)).all()


@pytest.mark.parametrize(
    ("corpus", "floor"), [(("digits",), 0.96), (("news", None, 3000), 0.94)], ids=["digits", "news"]
)
def test_hidden_layer_learns_pixels_and_counts_with_one_learning_rate(counted, corpus, floor):
    X, y, X_test, y_test = counted(*corpus)
    assert HiddenLayerClassifier(hidden=16, epochs=30).fit(X, y).score(X_test, y_test) >= floor


@pytest.mark.parametrize(("corpus", "most_steps"), list(zip(CORPORA, [20, 80, 80, 90])))
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_default_passes_scikit_learns_objective_in_few_steps(counted, corpus, most_steps):
    X, y, _, _ = counted(*corpus)
    ours, theirs = LogisticRegression().fit(X, y), their_logistic(1).fit(X, y)
    assert objective(ours, X, y, 1) <= objective(theirs, X, y, 1)
    assert ours.n_iter_ <= most_steps
