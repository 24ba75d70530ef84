"""Lesson 08: reductions to binary classifiers."""

from itertools import combinations

import numpy as np


def one_vs_all_targets(y: np.ndarray, n_classes: int) -> np.ndarray:
    """The training labels of all the one-vs-all classifiers.

    y: (n,) array of classes, from 0 to n_classes - 1. Some classes may not occur.

    Returns an (n, n_classes) array. Column c holds the labels for the classifier of class c:
    +1 for the examples of that class, and -1 for all the others.
    Example: y [2, 0] with 3 classes gives [[-1, -1, 1], [1, -1, -1]].
    """
    return np.where(y[:, None] == np.arange(n_classes), 1, -1)


def one_vs_all_predict(scores: np.ndarray) -> np.ndarray:
    """The class that the one-vs-all classifiers choose for each example.

    scores: (n, K) array. Column c holds the scores from the classifier of class c: above 0
        means "yes, class c", and the higher the score, the more that class is favoured.

    Returns an (n,) array of classes. The most favoured class wins, whether one classifier says
    yes, several do or none does. A tie goes to the lowest class.
    Example: [[0.5, 2, -1], [-3, -2, -0.5]] gives [1, 2].
    """
    return np.argmax(scores, axis=1)


def all_vs_all_vote(margins: np.ndarray, n_classes: int) -> np.ndarray:
    """The class that wins the most of its pairwise contests, for each example.

    margins: (n, n_pairs) array of pair scores, a column for each pair of classes in the order of
        itertools.combinations(range(n_classes), 2): for 3 classes (0, 1), (0, 2), (1, 2).
        A positive score is one vote for the pair's first class. Any other score, 0
        included, is one vote for its second class.

    Returns an (n,) array of classes. A tie in votes goes to the lowest class.
    Example: [[-1, 2, 0.5]] with 3 classes votes for 1, 0 and 1, so the answer is [1].
    """
    votes = np.zeros((len(margins), n_classes), dtype=int)
    for column, (first, second) in enumerate(combinations(range(n_classes), 2)):
        first_wins = margins[:, column] > 0
        votes[first_wins, first] += 1
        votes[~first_wins, second] += 1
    return np.argmax(votes, axis=1)


def all_vs_all_tournament(margins: np.ndarray, n_classes: int) -> np.ndarray:
    """The class that wins a knockout tournament, for each example.

    margins: (n, n_pairs) array of pair scores, a column for each pair of classes in the order of
        itertools.combinations(range(n_classes), 2): for 3 classes (0, 1), (0, 2), (1, 2).
        A positive score means that the pair's first class wins their match. With any other
        score, 0 included, its second class wins.

    In each round the classes that are left stand in increasing order, and neighbours play:
    the first against the second, the third against the fourth, and so on. Losers leave. If
    the last class has no opponent, it goes on to the next round without playing.

    Returns an (n,) array: for each example, the one class that is left at the end.
    Example: [[-1, 2, -0.5]] with 3 classes. Class 1 beats 0 while 2 waits, and then 2 beats 1,
    so the answer is [2].
    """
    pairs = list(combinations(range(n_classes), 2))
    champions = []
    for row in margins:
        score = dict(zip(pairs, row))
        left = list(range(n_classes))
        while len(left) > 1:
            matches = zip(left[0::2], left[1::2])
            losers = {second if score[first, second] > 0 else first for first, second in matches}
            left = [c for c in left if c not in losers]
        champions.append(left[0])
    return np.array(champions)


def ecoc_decode(bits: np.ndarray, code: np.ndarray) -> np.ndarray:
    """The class whose codeword is nearest to each example's bits.

    bits: (n, B) array of +1 and -1: the answers of B binary classifiers for each example.
    code: (K, B) array of +1 and -1. Row c is the codeword of class c.

    Returns an (n,) array of classes. Nearest means in Hamming distance, the number of
    positions that differ. A tie goes to the lowest class.
    Example: bits [[1, -1, -1]] are 2 away from the codeword [1, 1, 1] of class 0 and 1 away
    from the codeword [-1, -1, -1] of class 1, so the answer is [1].
    """
    distances = [(bits != codeword).sum(axis=1) for codeword in code]
    return np.argmin(distances, axis=0)


def code_distance(code: np.ndarray) -> tuple[int, int]:
    """A code's distance, and how many wrong bits it is sure to correct.

    code: (K, B) array of +1 and -1, with K at least 2. Row c is the codeword of class c, and
        no two rows are the same.

    Returns the pair (distance, corrected). The distance is the smallest Hamming distance
    between the codewords of two different classes. corrected is the largest number of bits
    that can be flipped, in any codeword and at any positions, so that the result is still
    strictly nearer to that codeword than to every other.
    Example: [[1, 1, 1], [-1, -1, -1]] gives (3, 1).
    """
    distance = min(int((first != second).sum()) for first, second in combinations(code, 2))
    return distance, (distance - 1) // 2
