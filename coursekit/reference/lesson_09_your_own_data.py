"""Lesson 09: your own data."""

import numpy as np


def stratified_split(labels: list[str], every: int) -> tuple[list[int], list[int]]:
    """Split the positions 0 to n - 1 so that each class gives up one document in `every`.

    labels: the n documents' labels. They are already shuffled, so use no randomness.
    every: a whole number, 2 or more.

    Go through the documents in order, counting each class separately, from 1. A document is
    held out if its count is a multiple of `every`: with every = 3, a class's 3rd, 6th, 9th...
    All others are for training, so a class with fewer than `every` documents has none held out.

    Returns the pair (train, held_out): two lists of positions, each in increasing order.
    Example: labels ["a", "b", "b", "a", "a"] with every = 2 give ([0, 1, 4], [2, 3]).
    """
    seen: dict[str, int] = {}
    train, held_out = [], []
    for position, label in enumerate(labels):
        seen[label] = seen.get(label, 0) + 1
        if seen[label] % every == 0:
            held_out.append(position)
        else:
            train.append(position)
    return train, held_out


def confusion_matrix(gold: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """Count how often each class was predicted as each class.

    gold, predicted: (n,) integer arrays of the true and the predicted classes, from 0 to
        n_classes - 1. Some classes may occur in neither.

    Returns an (n_classes, n_classes) array of counts, with a row for each true class and a
    column for each predicted class.
    Example: gold [0, 0, 0, 1] and predicted [0, 1, 1, 1] with 2 classes give [[1, 2], [0, 1]].
    """
    counts = np.zeros((n_classes, n_classes), dtype=int)
    for truth, answer in zip(gold, predicted):
        counts[truth, answer] += 1
    return counts


def macro_f1(confusion: np.ndarray) -> float:
    """The plain mean of the classes' F1 scores, from 0 to 1.

    confusion: (K, K) integer array of counts, with a row for each true class and a column for
        each predicted class.

    A class's F1 is the harmonic mean of its precision and its recall. It is 0 for a class with
    no right answer, even one that never occurs or is never predicted. All K classes count.
    Example: in [[3, 0], [2, 1]] the two F1 scores are 0.75 and 0.5, so the answer is 0.625.
    """
    right = np.diag(confusion)
    # 2PR / (P + R) simplifies to 2 * right / (times true + times predicted).
    totals = confusion.sum(axis=1) + confusion.sum(axis=0)
    return float(np.mean(2 * right / np.maximum(totals, 1)))


def cross_validation_folds(n: int, k: int) -> list[tuple[list[int], list[int]]]:
    """The k splits of the positions 0 to n - 1 for k-fold cross-validation, where 2 <= k <= n.

    Assign the positions to k folds in turn: 0 to the first fold, 1 to the second, and so on,
    starting again at the first fold after the last, until all n are assigned.

    Returns a list of k pairs (train, held_out), one for each fold in turn: held_out is that
    fold, and train is every other position. Both are lists, in increasing order.
    Example: n = 3 and k = 2 give [([1], [0, 2]), ([0, 2], [1])].
    """
    splits = []
    for fold in range(k):
        train = [position for position in range(n) if position % k != fold]
        splits.append((train, list(range(fold, n, k))))
    return splits


def paired_bootstrap(right_a: np.ndarray, right_b: np.ndarray, resamples: np.ndarray) -> float:
    """The p-value of the paired bootstrap test that model A is more accurate than model B.

    right_a, right_b: (n,) integer arrays: 1 where that model got a test document right, else 0.
    resamples: (R, n) integer array. Each row is one resample: n positions from 0 to n - 1,
        drawn with replacement. They are drawn for you, so use no randomness.

    A's lead on some documents is its number of right answers minus B's, repeats included. It
    may be zero or negative. Returns the share of the R resamples on which A's lead is at least
    twice its lead on the whole test set. Exactly twice counts, so compare whole numbers.
    Example: right_a [1, 1, 0] and right_b [0, 1, 0] give a lead of 1. On the resamples
    [[0, 0, 2], [1, 2, 1], [2, 0, 1], [0, 2, 2]] it is 2, 0, 1 and 1, so the answer is 0.25.
    """
    gains = right_a - right_b
    leads = gains[resamples].sum(axis=1)
    return float(np.mean(leads >= 2 * gains.sum()))
