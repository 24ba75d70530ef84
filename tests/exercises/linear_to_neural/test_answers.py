"""Lesson 11's checks, on answers that are spelled as students spell them."""

import pytest

from coursekit.course import our_course
from tests.exercises.answers import run_cell, solved, verdict
from tests.exercises.linear_to_neural.right_answers import PRELUDE, RIGHT

COURSE = our_course()
[FORWARD], [POOL] = RIGHT["hidden_layer_forward"], RIGHT["pool_token_vectors"]
BACKWARD, [HEAD] = RIGHT["hidden_layer_backward"][1], RIGHT["train_softmax_head"]
TWO_LAYERS = """
def merge_linear_layers(layers):
    if len(layers) == 1:
        return layers[0]
    (W1, b1), (W2, b2) = layers[0], layers[1]
    return np.dot(W2, W1), np.dot(W2, b1) + b2
"""
WRONG = [
    ("two-layers-only", 0, TWO_LAYERS),
    ("no-activation", 0, FORWARD.replace("np.tanh", "")),
    ("no-tanh-slope", 0, BACKWARD.replace(" * (1 - a * a)", "")),
    ("tanh-applied-twice", 0, BACKWARD.replace("a * a", "np.tanh(a) ** 2")),
    ("sigmoid-slope", 0, BACKWARD.replace("1 - a * a", "a - a * a")),
    ("no-softmax", 0, BACKWARD.replace("softmax(", "(")),
    ("mask-as-positions", 0, POOL.replace("real == 1", "real")),
    ("padding-included", 0, POOL.replace("[real == 1]", "")),
    ("partly-divided", 0, HEAD.replace("strength / len(y)", "strength")),
    ("penalty-gradient", 0, HEAD.replace("2 * strength", "strength")),
    ("bias-without-momentum", 0, HEAD.replace("momentum * move_b", "")),
]


def judged(code, seed):
    exercise = COURSE.exercises[code.split()[1].partition("(")[0]]
    return verdict(exercise, run_cell(PRELUDE + code, solved(COURSE.lesson("11"))), seed)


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
