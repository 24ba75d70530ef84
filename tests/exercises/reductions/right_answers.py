"""Right answers to lesson 08, spelled unlike the reference. The first returns lists."""

PRELUDE = """
import numpy as np
from collections import Counter
from itertools import combinations
"""

RIGHT = {
    "one_vs_all_targets": [
        """
def one_vs_all_targets(y, n_classes):
    return [[1.0 if label == k else -1.0 for k in range(n_classes)] for label in y]
""",
        """
def one_vs_all_targets(y, n_classes):
    return 2 * np.eye(n_classes)[y] - 1
""",
    ],
    "one_vs_all_predict": [
        """
def one_vs_all_predict(scores):
    return [float(row.index(max(row))) for row in scores.tolist()]
""",
        """
def one_vs_all_predict(scores):
    return np.argsort(-scores, kind="stable")[:, 0]
""",
    ],
    "all_vs_all_vote": [
        """
def all_vs_all_vote(margins, n_classes):
    pairs = [(i, j) for i in range(n_classes) for j in range(i + 1, n_classes)]
    tallies = [Counter(p[m <= 0] for p, m in zip(pairs, row)) for row in margins.tolist()]
    return [float(min(tally, key=lambda k: (-tally[k], k))) for tally in tallies]
""",
        """
def all_vs_all_vote(margins, n_classes):
    ballots = np.where(margins > 0, *np.triu_indices(n_classes, 1))
    return np.array([np.bincount(row).argmax() for row in ballots], dtype=float)
""",
    ],
    "all_vs_all_tournament": [
        """
def all_vs_all_tournament(margins, n_classes):
    def play(row, left):
        if len(left) == 1:
            return float(left[0])
        winners = [
            i if row[i * n_classes - i * (i + 1) // 2 + j - i - 1] > 0 else j
            for i, j in zip(left[::2], left[1::2])
        ]
        return play(row, winners + left[2 * len(winners):])
    return [play(row, list(range(n_classes))) for row in margins.tolist()]
""",
        """
def all_vs_all_tournament(margins, n_classes):
    table = np.zeros((len(margins), n_classes, n_classes))
    table[:, *np.triu_indices(n_classes, 1)] = margins
    left, rows = np.tile(np.arange(n_classes), (len(margins), 1)), np.arange(len(margins))[:, None]
    while left.shape[1] > 1:
        if left.shape[1] % 2:
            left = np.column_stack([left, left[:, -1]])
        first, second = left[:, ::2], left[:, 1::2]
        left = np.where(table[rows, first, second] > 0, first, second)
    return left[:, 0]
""",
    ],
    "ecoc_decode": [
        """
def ecoc_decode(bits, code):
    return (bits @ code.T).argmax(1).astype(float).tolist()
""",
        """
def ecoc_decode(bits, code):
    return [min(range(len(code)), key=lambda k: np.linalg.norm(row - code[k])) for row in bits]
""",
    ],
    "code_distance": [
        """
def code_distance(code):
    distances = (code.shape[1] - code @ code.T) / 2
    d = distances[distances > 0].min()
    return [d, np.ceil(d / 2) - 1]
""",
        """
def code_distance(code):
    d = min(sum(p != q for p, q in zip(a, b)) for a, b in combinations(code.tolist(), 2))
    return d, max(t for t in range(d) if t < d - t)
""",
    ],
}
