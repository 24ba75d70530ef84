"""The reductions' decoders, against scikit-learn, SciPy and exhaustive search."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy.linalg import hadamard
from scipy.spatial.distance import cdist, pdist
from sklearn.datasets import make_blobs
from sklearn.linear_model import RidgeClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import label_binarize
from sklearn.svm import SVC

from coursekit.reference import (
    all_vs_all_tournament,
    all_vs_all_vote,
    code_distance,
    ecoc_decode,
    one_vs_all_predict,
    one_vs_all_targets,
)

X, Y = make_blobs(200, centers=5, cluster_std=4, random_state=0)


def sign_patterns(length):
    return np.array(list(product([-1, 1], repeat=length)))


def test_targets_are_scikit_learns():
    expected = label_binarize(Y, classes=range(6), neg_label=-1)
    np.testing.assert_array_equal(one_vs_all_targets(Y, 6), expected)


def test_one_vs_all_predicts_as_scikit_learn_does():
    model = OneVsRestClassifier(RidgeClassifier()).fit(X, Y)
    np.testing.assert_array_equal(one_vs_all_predict(model.decision_function(X)), model.predict(X))


def test_vote_predicts_as_libsvm_does_ties_included():
    model = SVC(kernel="linear", decision_function_shape="ovo").fit(X, Y)
    points = np.random.RandomState(0).uniform(-20, 20, (3000, 2))
    votes = all_vs_all_vote(model.decision_function(points), 5)
    np.testing.assert_array_equal(votes, model.predict(points))


@pytest.mark.parametrize("n_classes", [2, 3, 4, 5])
def test_tournament_is_a_bracket_split_at_a_power_of_two(n_classes):
    pairs = list(combinations(range(n_classes), 2))

    def winner(row, classes):
        if len(classes) == 1:
            return classes[0]
        half = 2 ** ((len(classes) - 1).bit_length() - 1)
        first, second = winner(row, classes[:half]), winner(row, classes[half:])
        return first if row[pairs.index((first, second))] > 0 else second

    margins = sign_patterns(len(pairs))
    expected = [winner(row, range(n_classes)) for row in margins]
    assert all_vs_all_tournament(margins, n_classes).tolist() == expected


@pytest.mark.parametrize("scheme", [all_vs_all_vote, all_vs_all_tournament])
def test_an_unbeaten_class_wins_and_zero_counts_for_the_second(scheme):
    scores = np.random.RandomState(0).randn(100, 7)
    margins = np.column_stack([scores[:, i] - scores[:, j] for i, j in combinations(range(7), 2)])
    np.testing.assert_array_equal(scheme(margins, 7), scores.argmax(axis=1))
    assert scheme(np.zeros((1, 21)), 7).tolist() == [6]


def test_decoding_is_scipys_nearest_codeword():
    code, bits = np.random.RandomState(0).choice([-1, 1], (5, 8)), sign_patterns(8)
    expected = cdist(bits, code, "hamming").argmin(axis=1)
    np.testing.assert_array_equal(ecoc_decode(bits, code), expected)


@pytest.mark.parametrize(
    "code", [hadamard(8), hadamard(4), 2 * np.eye(4) - 1, np.array([[1] * 5, [-1] * 5])]
)
def test_a_code_corrects_as_many_bits_as_promised_and_no_more(code):
    length = code.shape[1]
    distance, corrected = code_distance(code)
    assert distance == round(length * pdist(code, "hamming").min())

    def survives(n_flips):
        flips = [row for row in sign_patterns(length) if (row < 0).sum() == n_flips]
        for k, codeword in enumerate(code):
            distances = cdist(codeword * np.array(flips), code, "hamming")
            if ((distances <= distances[:, [k]]).sum(axis=1) > 1).any():
                return False
        return True

    assert survives(corrected) and not survives(corrected + 1)
