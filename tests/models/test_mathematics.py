"""The models against hand-worked numbers, finite differences and the lessons' own functions."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from coursekit import reference
from coursekit.errors import CourseError
from coursekit.models import (
    BagOfWords,
    HiddenLayerClassifier,
    LogisticRegression,
    MulticlassSVM,
    NaiveBayes,
    word_contributions,
)
from coursekit.models.hidden_layer import forward, gradient
from coursekit.models.logistic import cross_entropy
from coursekit.models.svm import soft_hinge, wrong_class_costs

# Jurafsky and Martin's five documents.
DOCS = [
    "just plain boring",
    "entirely predictable and lacks energy",
    "no surprises and very few laughs",
    "very powerful",
    "the most fun film of the summer",
]
LABELS = ["-", "-", "-", "+", "+"]
BAG = BagOfWords()
COUNTS = BAG.fit_transform(DOCS)
random = np.random.RandomState(0)
X, Y = random.normal(size=(12, 4)), np.arange(12) % 3


def test_the_five_document_example():
    model = NaiveBayes().fit(COUNTS, LABELS)
    x = BAG.transform(["predictable with no fun"])
    assert np.exp(model.predict_joint_log_proba(x)[0]) == pytest.approx([4 / 121945, 3 / 49130])
    assert model.predict(x).tolist() == ["-"]


def test_a_very_long_document_keeps_finite_log_probabilities():
    x = BAG.transform(["boring " * 50_000])
    for model in (NaiveBayes(), LogisticRegression()):
        model.fit(COUNTS, LABELS)
        assert model.predict_proba(x).tolist() == [[0, 1]]
        assert model.predict_log_proba(x)[0, 0] == pytest.approx(
            -(x @ model.coef_[0] + model.intercept_)[0]
        )


def test_naive_bayes_refuses_negative_counts():
    with pytest.raises(CourseError, match="takes counts"):
        NaiveBayes().fit(X, Y)


def test_one_example_at_a_time_is_the_lessons_epoch():
    y, order = Y % 2, np.random.RandomState(5).permutation(12)
    model = LogisticRegression(0, "sgd", learning_rate=0.3, batch_size=1, epochs=1, seed=5)
    w, b = reference.sgd_epoch(X[order], y[order], np.zeros(4), 0.0, 0.3)
    assert model.fit(X, y).coef_[0] == pytest.approx(w)
    assert model.intercept_[0] == pytest.approx(b)


@pytest.mark.parametrize("offset", [0, 1000])
@pytest.mark.parametrize("strength", [0, 0.5])
def test_the_gradient_vanishes_at_the_fit_with_no_penalty_on_the_bias(strength, offset):
    many, y = np.random.RandomState(1).normal(size=(60, 4)), np.arange(60) % 4 % 3
    model = LogisticRegression(strength, tol=1e-14).fit(many + offset, y)
    W, b = model.coef_, model.intercept_ + offset * model.coef_.sum(axis=1)
    dW, db = reference.softmax_gradient(many, y, W, b)
    assert np.abs(dW + 2 * strength * W).max() < 1e-4 and np.abs(db).max() < 1e-4


@pytest.mark.parametrize("size", [1, 1000])
@pytest.mark.parametrize("columns", [1, 3])
def test_the_solvers_loss_is_the_lessons(size, columns):
    scores, y = size * X[:, :columns], Y % max(columns, 2)
    full = scores if columns > 1 else np.hstack([0 * scores, scores])
    loss, errors = cross_entropy(scores.copy(), y)
    assert loss == pytest.approx(reference.softmax_cross_entropy(full, y))
    assert errors == pytest.approx((reference.softmax(full) - np.eye(len(full.T))[y])[:, -columns:])


def test_the_soft_hinge_tends_to_the_hinge():
    W, b = np.random.RandomState(2).normal(size=(3, 4)), np.array([0.0, 1.0, -0.5])
    loss, errors = soft_hinge(X @ W.T + b, Y, wrong_class_costs(Y, 3), 1e-6)
    dW, db = errors.T @ X, errors.sum(axis=0)
    assert loss == pytest.approx(reference.multiclass_hinge(X @ W.T + b, Y))
    for got, want in zip((dW, db), reference.hinge_subgradient(X, Y, W, b)):
        assert got == pytest.approx(want)


def test_the_svm_finds_the_widest_margin():
    model = MulticlassSVM(strength=0.5, penalise_bias=False).fit(
        [[-4], [1], [5], [9]], ["a", "a", "b", "b"]
    )
    assert -model.intercept_[0] / model.coef_[0, 0] == pytest.approx(3, abs=0.01)
    assert model.coef_[0, 0] == pytest.approx(0.5, rel=0.05)


def test_the_hidden_layers_gradient_matches_finite_differences():
    random = np.random.RandomState(3)
    weights = [random.normal(size=shape) for shape in [(5, 4), 5, (3, 5), 3]]
    for k, slope in enumerate(gradient(X, Y, *weights)):

        def loss(flat, k=k):
            moved = [flat.reshape(w.shape) if i == k else w for i, w in enumerate(weights)]
            return reference.softmax_cross_entropy(forward(X, *moved)[1], Y)

        assert slope.ravel() == pytest.approx(approx_fprime(weights[k].ravel(), loss), abs=1e-4)


def test_the_hidden_layer_learns_exclusive_or():
    corners, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]] * 10), [0, 1, 1, 0] * 10
    assert HiddenLayerClassifier(epochs=200).fit(corners, y).score(corners, y) == 1


@pytest.mark.parametrize(("corpus", "bound"), [(("snippets",), 1e-6), (("news", None, 3000), 5e-5)])
def test_rounding_differences_do_not_reach_the_printed_digits(counted, corpus, bound):
    # Summing the examples in another order rounds differently, as another CPU would.
    X, y, X_test, _ = counted(*corpus)
    first, second = (LogisticRegression().fit(X[::step], y[::step]) for step in (1, -1))
    assert np.abs(first.predict_proba(X_test) - second.predict_proba(X_test)).max() < bound


def test_contributions_of_the_five_document_example():
    model = NaiveBayes().fit(COUNTS, LABELS)
    found = word_contributions(model, BAG, "Predictable, with no fun, no!")
    one_negative, one_positive = np.log((2 / 34) / (1 / 29)), np.log((1 / 34) / (2 / 29))
    assert list(found) == ["no", "fun", "predictable"]
    assert list(found.values()) == pytest.approx([2 * one_negative, one_positive, one_negative])
    assert word_contributions(model, BAG, "no", label="+") == pytest.approx({"no": -one_negative})
    assert word_contributions(model, BAG, "zebra") == word_contributions(model, BAG, "") == {}


@pytest.mark.parametrize(
    "model",
    [NaiveBayes(binary=True), NaiveBayes(complement=True), LogisticRegression(), MulticlassSVM()],
    ids=repr,
)
def test_contributions_and_biases_add_up_to_the_lead(model):
    model.fit(COUNTS, [0, 0, 1, 1, 2])
    doc = "fun fun film and very boring"
    scorer = getattr(model, "decision_function", None) or model.predict_joint_log_proba
    scores, b = scorer(BAG.transform([doc]))[0], model.intercept_
    last, second, first = np.argsort(scores)
    for options, (i, j) in [
        ({}, (first, second)),
        ({"label": last}, (last, first)),
        ({"label": second, "against": last}, (second, last)),
        ({"against": first}, (second, first)),
    ]:
        total = sum(word_contributions(model, BAG, doc, **options).values())
        assert total + b[i] - b[j] == pytest.approx(scores[i] - scores[j])


def test_contributions_name_what_they_cannot_explain():
    with pytest.raises(CourseError, match="one weight for each word"):
        word_contributions(HiddenLayerClassifier().fit(COUNTS, LABELS), BAG, "fun")
    with pytest.raises(CourseError, match="no class 'good'"):
        word_contributions(NaiveBayes().fit(COUNTS, LABELS), BAG, "fun", label="good")
