"""Lesson 01's functions against exact fractions, SciPy and scikit-learn."""

from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import multinomial
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from coursekit.exercises.common.toy_text import labelled_docs
from coursekit.reference import (
    class_priors,
    ml_likelihoods,
    posterior,
    sentence_probability,
    word_counts,
)


def test_posterior_is_the_share_found_by_counting_a_population():
    sizes, with_word = [50, 30, 20], [5, 12, 18]
    got = posterior(np.array(sizes) / 100, np.array(with_word) / sizes)
    assert got == pytest.approx([Fraction(n, sum(with_word)) for n in with_word])


@pytest.mark.parametrize("scale", [1, 1e-200])
def test_posterior_is_the_softmax_of_the_log_scores(scale):
    rng = np.random.RandomState(0)
    priors, likelihoods = rng.dirichlet(np.ones(5)), rng.rand(5) * scale
    expected = softmax(np.log(priors) + np.log(likelihoods))
    assert posterior(priors, likelihoods) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_estimates_are_those_of_scikit_learn_without_smoothing(seed):
    docs, labels = labelled_docs(np.random.RandomState(seed), 6)
    vectoriser = CountVectorizer(analyzer=list)
    with np.errstate(divide="ignore"):
        theirs = MultinomialNB(alpha=0).fit(vectoriser.fit_transform(docs), labels)

    def as_table(by_class):
        words = vectoriser.get_feature_names_out()
        return np.array([[by_class[c].get(word, 0) for word in words] for c in theirs.classes_])

    counts = word_counts(docs, labels)
    assert class_priors(labels) == pytest.approx(
        dict(zip(theirs.classes_, np.exp(theirs.class_log_prior_)))
    )
    assert (as_table(counts) == theirs.feature_count_).all()
    assert as_table(ml_likelihoods(counts)) == pytest.approx(np.exp(theirs.feature_log_prob_))


def test_the_orders_of_one_bag_add_up_to_its_multinomial_probability():
    model = {"fun": 0.5, "film": 0.2, "dull": 0.3}
    by_bag = Counter()
    for sentence in product(model, repeat=4):
        by_bag[tuple(map(sentence.count, model))] += sentence_probability(list(sentence), model)
    for bag, total in by_bag.items():
        assert total == pytest.approx(multinomial.pmf(bag, 4, list(model.values())))


def test_a_missing_word_gives_zero_and_no_words_give_one():
    assert sentence_probability(["fun", "Fun"], {"fun": 1.0}) == 0
    assert sentence_probability([], {"fun": 0.5}) == 1
