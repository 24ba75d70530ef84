"""Right answers to lessons 07 and 08, spelled unlike the reference. The first returns lists."""

PRELUDE = """
import numpy as np
from collections import Counter
from itertools import combinations
"""

RIGHT = {
    "binary_hinge": [
        """
def binary_hinge(scores, y):
    return sum(max(0, 1 - s * t) for s, t in zip(scores.tolist(), y.tolist()))
""",
        """
def binary_hinge(scores, y):
    short = 1 - scores * y
    return (short + abs(short)).sum() / 2
""",
        """
def binary_hinge(scores, y):
    return len(y) - np.clip(np.where(y == 1, scores, -scores), None, 1).sum()
""",
    ],
    "multiclass_hinge": [
        """
def multiclass_hinge(scores, y):
    return sum(max(s - row[t] + (i != t) for i, s in enumerate(row)) for row, t in zip(scores, y))
""",
        """
def multiclass_hinge(scores, y):
    others = scores.astype(float)
    others[range(len(y)), y] = -np.inf
    return binary_hinge(scores[range(len(y)), y] - others.max(1), np.ones(len(y)))
""",
    ],
    "summed_hinge": [
        """
def summed_hinge(scores, y):
    return sum(max(0, s - row[t] + 1) for row, t in zip(scores, y) for s in np.delete(row, t))
""",
        """
def summed_hinge(scores, y):
    return np.maximum(0, scores + 1 - np.take_along_axis(scores, y[:, None], 1)).sum() - len(y)
""",
    ],
    "loss_augmented_label": [
        """
def loss_augmented_label(scores, y, delta):
    return [max(range(len(row)), key=lambda i: row[i] + delta[t][i]) for row, t in zip(scores, y)]
""",
        """
def loss_augmented_label(scores, y, delta):
    return (scores[range(len(y)), y][:, None] - scores - delta[y, :]).argmin(1)
""",
    ],
    "hinge_subgradient": [
        """
def hinge_subgradient(X, y, W, b):  # the last of tied classes
    dW, db = np.zeros(W.shape), np.zeros(len(b))
    for x, t in zip(X, y):
        _, rival = max((s + (i != t), i) for i, s in enumerate((W @ x + b).tolist()))
        if rival != t:
            dW[rival] += x
            dW[t] -= x
            db[rival] += 1
            db[t] -= 1
    return [dW.tolist(), db.tolist()]
""",
        """
def hinge_subgradient(X, y, W, b):  # the mean of tied classes
    truth = np.identity(len(b))[y]
    augmented = X @ W.T + b + 1 - truth
    top = np.isclose(augmented, augmented.max(1, keepdims=True))
    errors = top / top.sum(1, keepdims=True) - truth
    return np.einsum("nk,nd->kd", errors, X), errors.sum(0)
""",
        """
def hinge_subgradient(X, y, W, b):  # nothing for an example exactly on the margin
    dW, db = np.zeros(W.shape), np.zeros(len(b))
    scores = X @ W.T + b
    rivals = np.array(loss_augmented_label(scores, y, 1 - np.eye(len(b))))
    active = scores[range(len(y)), rivals] + 1 > scores[range(len(y)), y]
    for classes, sign in ((rivals, 1), (y, -1)):
        np.add.at(dW, classes[active], sign * X[active])
        np.add.at(db, classes[active], sign)
    return dW, db
""",
    ],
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
