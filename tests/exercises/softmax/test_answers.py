"""Lesson 06's checks, on answers that are spelled as students spell them."""

import pytest

from coursekit.course import our_course
from tests.exercises.answers import diagnosed, run_cell, solved
from tests.exercises.softmax.right_answers import PRELUDE, RIGHT

COURSE = our_course()
SOFTMAX = "def softmax(s):\n    e = np.exp({})\n    return e / {}"
LOSS = "def softmax_cross_entropy(s, y):\n    n = len(y)\n    return {}"
GRADIENT = """
def softmax_gradient(X, y, W, b):
    P = softmax(X @ W.T + b)
    {}
    return {}
"""
SHIFTED, TOTALS = "s - s.max(-1, keepdims=True)", "e.sum(-1, keepdims=True)"
ERRORS, SUMS = "P[range(len(y)), y] -= 1", "P.T @ X, P.sum(0)"
WRONG = [
    ("whole-matrix", 0, SOFTMAX.format("s - np.max(s)", "np.sum(e)")),
    ("wrong-axis", 0, SOFTMAX.format("s", "sum(e)")),
    ("keepdims", 0, SOFTMAX.format(SHIFTED, "e.sum(axis=1)")),
    ("no-shift", 0.5, SOFTMAX.format("s", TOTALS)),
    ("global-shift", 0.5, SOFTMAX.format("s - s.max()", TOTALS)),
    ("fails-on-vector", 0.5, SOFTMAX.format("s - s.max(1)[:, None]", "e.sum(1)[:, None]")),
    ("log-of-underflow", 0.5, LOSS.format("-np.log(softmax(s)[range(n), y]).sum()")),
    ("floored-probability", 0.5, LOSS.format("-np.log(softmax(s)[range(n), y] + 1e-12).sum()")),
    ("floored-probability", 0.5, LOSS.format("-np.log(softmax(s)[range(n), y] + 1e-9).sum()")),
    ("mean-for-sum", 0, LOSS.format("-np.log(softmax(s)[range(n), y]).mean()")),
    ("every-pairing", 0, LOSS.format("-np.log(softmax(s)[:, y]).sum()")),
    ("one-from-every-class", 0, GRADIENT.format("P[:, y] -= 1", SUMS)),
    ("truth-minus-probability", 0, GRADIENT.format("P = np.eye(len(W))[y] - P", SUMS)),
    ("classes-from-labels", 0.5, GRADIENT.format("P -= np.eye(max(y) + 1)[y]", SUMS)),
    ("mean-for-sum", 0, GRADIENT.format(ERRORS, "P.T @ X / len(y), P.mean(0)")),
    ("bias-axis", 0, GRADIENT.format(ERRORS, "P.T @ X, np.sum(P)")),
    ("interleaved", 0, "def joint_features(x, i, K): return np.outer(x, np.eye(K)[i]).ravel()"),
    ("class-zero", 0, "def two_class_weights(W, b): return [1, -1] @ W, [1, -1] @ b"),
]


def judged(code, seed):
    exercise = COURSE.exercises[code.split()[1].partition("(")[0]]
    return diagnosed(exercise, run_cell(PRELUDE + code, solved(COURSE.lesson("06"))), seed)


@pytest.mark.parametrize(
    ("name", "n"), [(name, n) for name in RIGHT for n in range(len(RIGHT[name]))]
)
def test_another_spelling_is_accepted(name, n):
    for seed in (None, 1, 2):
        result = judged(RIGHT[name][n], seed)
        assert result.status == "passed", result


@pytest.mark.parametrize(("mistake", "share", "code"), WRONG, ids=[row[0] for row in WRONG])
def test_a_mistake_is_named_however_it_is_spelled(mistake, share, code):
    for seed in (None, 1):
        result = judged(code, seed)
        assert (result.mistake, result.score) == (mistake, share * result.max_score), result
