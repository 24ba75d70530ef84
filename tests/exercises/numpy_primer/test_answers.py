"""Lesson 03b's checks, on answers that are spelled as students spell them."""

import pytest

from coursekit.course import our_course
from tests.exercises.answers import run_cell, solved, verdict
from tests.exercises.numpy_primer.right_answers import PRELUDE, RIGHT

COURSE = our_course()
SHARES = "def word_shares_by_row(c): return {}"
AVERAGES = "def average_row_by_class(X, y, K): return np.array([{} for c in range(K)])"
BOTH = "def documents_with_both(c): return {}"
DISTANCES = "def squared_distance_table(A, B): return {}"
RANKS = "def true_class_ranks(D, y): return {}"
MEANS = "def row_geometric_means(P): return {}"
WRONG = [
    ("keepdims", 0, SHARES.format("c / np.sum(c, 1)")),
    ("wrong-axis", 0, SHARES.format("c / sum(c)")),
    ("zero-over-zero", 0.5, SHARES.format("[row / sum(row) for row in c]")),
    ("mean-of-nothing", 0.5, AVERAGES.format("np.mean(X[y == c], 0)")),
    ("divided-by-all-documents", 0, AVERAGES.format("(X * (y == c)[:, None]).mean(0)")),
    ("boolean-product", 0, BOTH.format("(c > 0).T @ (c > 0)")),
    ("counts-multiplied", 0, BOTH.format("np.dot(c.T, c)")),
    ("square-root", 0, DISTANCES.format("np.linalg.norm(A[:, None] - B, axis=2)")),
    ("axes-swapped", 0, DISTANCES.format("((A - B[:, None]) ** 2).sum(-1)")),
    ("argsort-for-rank", 0, RANKS.format("np.argsort(D)[np.arange(len(y)), y] + 1")),
    ("ties-counted", 0.5, RANKS.format("[sum(row <= row[c]) for row, c in zip(D, y)]")),
    ("product-underflows", 0.5, MEANS.format("[math.prod(r) ** (1 / len(r)) for r in P]")),
    ("still-a-log", 0, MEANS.format("np.log(P).sum(1) / P.shape[1]")),
]


def judged(code, seed):
    exercise = COURSE.exercises[code.split()[1].partition("(")[0]]
    return verdict(exercise, run_cell(PRELUDE + code, solved(COURSE.lesson("03b"))), seed)


@pytest.mark.parametrize(
    ("name", "n"), [(name, n) for name in RIGHT for n in range(len(RIGHT[name]))]
)
def test_another_spelling_is_accepted(name, n):
    result = judged(RIGHT[name][n], seed=1)
    assert result.status == "passed", result


@pytest.mark.parametrize(("mistake", "share", "code"), WRONG, ids=[row[0] for row in WRONG])
def test_a_mistake_is_named_however_it_is_spelled(mistake, share, code):
    result = judged(code, seed=1)
    assert (result.mistake, result.score) == (mistake, share * result.max_score), result
