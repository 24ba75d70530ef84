"""Lesson 03b's functions against SciPy, scikit-learn and sets."""

import numpy as np
from numpy.testing import assert_allclose
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestCentroid
from sklearn.preprocessing import normalize

from coursekit import reference

COUNTS = np.random.RandomState(0).poisson(0.8, (12, 5)) * (np.arange(12) != 3)[:, None]
Y = np.arange(12) % 3


def test_shares_are_l1_normalised_rows():
    assert_allclose(reference.word_shares_by_row(COUNTS), normalize(COUNTS, "l1"))


def test_averages_are_centroids_and_an_absent_class_is_zero():
    averages = reference.average_row_by_class(COUNTS, Y, 4)
    assert_allclose(averages, [*NearestCentroid().fit(COUNTS, Y).centroids_, np.zeros(5)])


def test_documents_with_both_are_intersections():
    documents = [set(np.flatnonzero(column)) for column in COUNTS.T]
    expected = [[len(first & second) for second in documents] for first in documents]
    assert reference.documents_with_both(COUNTS).tolist() == expected


def test_squared_distances():
    A, B = COUNTS[:8] / 3, COUNTS[8:]
    assert_allclose(reference.squared_distance_table(A, B), cdist(A, B, "sqeuclidean"))


def test_tied_classes_share_the_best_rank():
    ranks = stats.rankdata(COUNTS, "min", axis=1)
    assert reference.true_class_ranks(COUNTS, Y).tolist() == [row[c] for row, c in zip(ranks, Y)]


def test_geometric_means_of_products_that_underflow():
    P = 1e-40 ** (COUNTS + 1.5)
    assert (P.prod(axis=1) == 0).any()
    assert_allclose(reference.row_geometric_means(P), stats.gmean(P, axis=1))
