from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy.stats import binom
from sklearn import metrics
from sklearn.model_selection import PredefinedSplit

from coursekit import reference

seeds = pytest.mark.parametrize("seed", range(10))


@seeds
def test_confusion_matrix_and_macro_f1_are_scikit_learns(seed):
    gold, predicted = np.random.RandomState(seed).randint(4, size=(2, 3 + 4 * seed))
    table = reference.confusion_matrix(gold, predicted, 5)
    assert table.tolist() == metrics.confusion_matrix(gold, predicted, labels=range(5)).tolist()
    theirs = metrics.f1_score(gold, predicted, labels=range(5), average="macro", zero_division=0)
    assert reference.macro_f1(table) == pytest.approx(theirs)


@seeds
def test_a_stratified_split_takes_each_class_s_share(seed):
    labels = np.random.RandomState(seed).choice(list("aaabbc"), 30).tolist()
    train, held_out = reference.stratified_split(labels, 4)
    assert sorted(train + held_out) == list(range(30))
    shares = Counter({label: size // 4 for label, size in Counter(labels).items()})
    assert Counter(labels[i] for i in held_out) == shares


@pytest.mark.parametrize(("n", "k"), [(2, 2), (7, 3), (12, 4)])
def test_folds_are_scikit_learns_for_dealt_positions(n, k):
    theirs = PredefinedSplit(np.resize(range(k), n)).split()
    assert reference.cross_validation_folds(n, k) == [(a.tolist(), b.tolist()) for a, b in theirs]


def test_the_bootstrap_over_every_resample_is_a_binomial_tail():
    every_resample = np.array(list(product(range(5), repeat=5)))
    right_a, right_b = np.array([1, 1, 1, 0, 1]), np.array([0, 0, 1, 0, 1])
    p_value = reference.paired_bootstrap(right_a, right_b, every_resample)
    assert p_value == pytest.approx(binom.sf(3, 5, 2 / 5))
