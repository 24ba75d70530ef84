"""Lesson 02's functions against exact fractions, SciPy and scikit-learn."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import dirichlet
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from coursekit.exercises.common.toy_text import WORDS, labelled_docs
from coursekit.reference import (
    build_vocabulary,
    log_score,
    predict_class,
    smoothed_likelihoods,
    train_naive_bayes,
)


@pytest.mark.parametrize("alpha", [0.01, 1, 2.5])
def test_smoothing_is_the_mean_of_a_dirichlet(alpha):
    got = smoothed_likelihoods({"fun": 7, "film": 2}, ["dull", "film", "fun"], alpha)
    assert list(got.values()) == pytest.approx(dirichlet.mean(np.array([0, 2, 7]) + alpha))


def test_log_score_is_exact_where_the_product_underflows():
    exact = Fraction(2, 5) * (Fraction(1, 5) * Fraction(1, 8)) ** 1000
    assert float(exact) == 0
    got = log_score(["fun", "zzz", "dull"] * 1000, 0.4, {"fun": 0.2, "dull": 0.125})
    assert got == pytest.approx(math.log(exact.numerator) - math.log(exact.denominator))


@pytest.mark.parametrize(("seed", "alpha"), [(0, 0.1), (1, 0.5), (2, 1), (3, 2), (4, 7)])
def test_the_whole_classifier_is_scikit_learns(seed, alpha):
    rng = np.random.RandomState(seed)
    docs, labels = labelled_docs(rng, 6)
    new_docs = rng.choice([*WORDS, "zzz"], (20, 6)).tolist()
    vectoriser = CountVectorizer(analyzer=list)
    theirs = MultinomialNB(alpha=alpha).fit(vectoriser.fit_transform(docs), labels)
    X = vectoriser.transform(new_docs)

    priors, likelihoods = train_naive_bayes(docs, labels, alpha)
    scores = [[log_score(d, priors[c], likelihoods[c]) for c in theirs.classes_] for d in new_docs]
    assert build_vocabulary(docs) == vectoriser.get_feature_names_out().tolist()
    assert np.array(scores) == pytest.approx(theirs.predict_joint_log_proba(X), abs=1e-12)
    assert [predict_class(d, priors, likelihoods) for d in new_docs] == theirs.predict(X).tolist()


def test_a_tie_goes_to_the_label_that_sorts_first():
    priors = {"c": 0.4, "a": 0.2, "b": 0.4}
    assert predict_class(["fun"], priors, {c: {"fun": 0.5} for c in priors}) == "b"
