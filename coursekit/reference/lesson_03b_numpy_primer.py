"""Lesson 03b: a NumPy primer."""

import numpy as np


def word_shares_by_row(counts: np.ndarray) -> np.ndarray:
    """Each count as a share of its own document's total.

    counts: (n, d) array of whole numbers, 0 or more, with a row for each document and a
        column for each word. Leave it unchanged.

    Returns an (n, d) array in which each row adds up to 1, except that a row of zeros stays
    a row of zeros.
    Example: [[1, 3, 0], [0, 0, 0]] gives [[0.25, 0.75, 0], [0, 0, 0]].
    """
    totals = counts.sum(axis=1, keepdims=True)  # (n, 1): one total beside each row
    return counts / np.maximum(totals, 1)  # an empty row is divided by 1, and stays 0


def average_row_by_class(X: np.ndarray, y: np.ndarray, n_classes: int) -> np.ndarray:
    """The average of each class's rows.

    X: (n, d) array with a row for each document. It may hold integers.
    y: (n,) array of the documents' classes, from 0 to n_classes - 1, in any order.

    Returns an (n_classes, d) array. Row c is the mean of the rows of X whose class is c, or
    all zeros if no document has that class.
    Example: X [[1, 0], [5, 5], [2, 4]], y [0, 2, 0] and 3 classes give
    [[1.5, 2], [0, 0], [5, 5]].
    """
    averages = np.zeros((n_classes, X.shape[1]))
    for c in np.unique(y):  # only the classes that occur: the others keep their zeros
        averages[c] = X[y == c].mean(axis=0)
    return averages


def documents_with_both(counts: np.ndarray) -> np.ndarray:
    """For every pair of words, the number of documents that contain both.

    counts: (n, d) array of whole numbers, 0 or more, with a row for each document and a
        column for each word. Leave it unchanged.

    Returns a (d, d) array of numbers. Entry [j, k] is how many documents contain word j and
    word k, however often. So entry [j, j] is how many documents contain word j.
    Example: [[2, 1], [3, 0], [1, 4]] gives [[3, 2], [2, 2]].
    """
    present = (counts > 0).astype(int)  # a product of Booleans would say only "any" or "none"
    return present.T @ present


def squared_distance_table(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """The squared distance from every row of A to every row of B.

    A: (n, d) array, and B: (K, d) array. n and K may differ, and either may be 1.

    Returns an (n, K) array. Entry [i, c] is the sum, over the d columns, of the squared
    differences between A[i] and B[c]. Take no square root.
    Example: A [[0, 0], [1, 2]] and B [[3, 4]] give [[25], [8]].
    """
    differences = A[:, None, :] - B[None, :, :]  # (n, 1, d) with (1, K, d) gives (n, K, d)
    return (differences**2).sum(axis=2)


def true_class_ranks(distances: np.ndarray, y: np.ndarray) -> np.ndarray:
    """For each document, the place of its true class when the classes are ranked nearest first.

    distances: (n, K) array. Entry [i, c] is the distance from document i to class c.
    y: (n,) array of true classes, from 0 to K - 1.

    Returns an (n,) array. A document's rank is 1 plus the number of classes that are strictly
    nearer to it than its true class is. So a tie for the nearest still has rank 1.
    Example: distances [[4, 1, 9], [2, 7, 2]] and y [0, 2] give [2, 1].
    """
    own = distances[np.arange(len(y)), y]
    nearer = distances < own[:, None]
    return 1 + nearer.sum(axis=1)


def row_geometric_means(P: np.ndarray) -> np.ndarray:
    """The geometric mean of each row: the d-th root of the product of its d entries.

    P: (n, d) array of probabilities, each above 0. They may be as small as 1e-300, so the
        product of a row may be too small for a float to hold.

    Returns an (n,) array of probabilities, not of logs.
    Example: [[0.1, 0.4], [1e-200, 1e-300]] gives [0.2, 1e-250].
    """
    mean_logs = np.log(P).mean(axis=1)
    return np.exp(mean_logs)
