"""The exercises of lesson 06."""

from typing import Any

import numpy as np
from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import Exercise, Kind, Lesson
from coursekit.checking.declaring.exercise import Arguments
from coursekit.exercises import softmax_mistakes, softmax_weights_mistakes
from coursekit.exercises.building import arrays, halves
from coursekit.exercises.kinds import integers, large_scores, one_example
from coursekit.exercises.multiclass import (
    class_kinds,
    labels_of_every_class,
    negative_loss,
    unbalanced,
)


def _batch_case(rng: RandomState, size: int) -> Arguments:
    return (halves(rng, 2, rng.randint(2, 3 + size // 2), rng.randint(2, 4 + size // 3)),)


def _loss_case(rng: RandomState, size: int) -> Arguments:
    y, n_classes = labels_of_every_class(rng, size)
    return halves(rng, 2, len(y), n_classes), y


def _linear_case(rng: RandomState, size: int) -> Arguments:
    y, n_classes = labels_of_every_class(rng, size)
    d = rng.randint(1, 3 + size // 3)
    return halves(rng, 2, len(y), d), y, halves(rng, 1, n_classes, d), halves(rng, 1, n_classes)


def _joint_case(rng: RandomState, size: int) -> Arguments:
    n_classes = rng.randint(2, 4 + size // 3)
    x = rng.randint(-2, 6, rng.randint(2, 4 + size // 3)).astype(float)
    return x, rng.randint(n_classes), n_classes


def _two_class_case(rng: RandomState, size: int) -> Arguments:
    return halves(rng, 3, 2, rng.randint(2, 4 + size // 3)), halves(rng, 3, 2)


def _not_a_distribution(answer: Any, scores: np.ndarray) -> str | None:
    if np.shape(answer) != scores.shape:
        return None
    if np.min(answer) < 0:
        return "One of your probabilities is negative."
    for row, total in enumerate(np.atleast_2d(answer).sum(axis=1)):
        if np.isfinite(total) and abs(total - 1) > 0.001:
            where = f" in row {row}" if scores.ndim == 2 else ""
            return f"Your probabilities{where} add up to {total:.4g}."
    return None


SOFTMAX = Exercise(
    reference.softmax,
    points=3,
    examples={
        "two examples": arrays([[2.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
        "a square batch": arrays([[1.0, 0.0], [2.0, 4.0]]),
        "negative scores": arrays([[-1.0, -3.0, -2.0], [-4.0, -4.0, -4.0]]),
        "a small probability": arrays([[12.0, 0.0], [0.5, 1.0], [-6.0, 3.0]]),
        "a vector": arrays([2.0, 1.0, 0.0]),
        "a vector of two": arrays([-0.5, 1.5]),
        "one example": arrays([[2.0, 1.0, 0.0]]),
        "integers": arrays([[2, 1, 0], [0, 0, 1]]),
        "a vector of integers": arrays([2, 1, 0]),
        "near +1000": arrays([[1000.0, 999.0], [998.0, 1000.0]]),
        "near -1000": arrays([[-1000.0, -999.0], [-998.0, -1000.0]]),
        "rows far apart": arrays([[1000.0, 999.0], [-1000.0, -998.0]]),
        "far apart within a row": arrays([[-1000.0, 1000.0, -999.0], [0.0, 1.0, 2.0]]),
        "a vector near +1000": arrays([1000.0, 999.0, 998.0]),
    },
    generate=_batch_case,
    hints=[
        "Three steps for each example: shift its scores, exponentiate them, and divide by their "
        "total. Get one vector right first.",
        "Each row needs its own maximum and its own total. Axis -1 is the last axis, which is the "
        "classes for a vector and for a batch alike.",
        "max and sum drop the axis that they work on, so an (n, K) array gives (n,), which no "
        "longer lines up with the rows. Look up their keepdims argument.",
    ],
    why="After the shift, each row's largest score is 0. So no exponential overflows, and each "
    "total is at least 1. keepdims leaves a column, which NumPy repeats along each row.",
    mistakes=softmax_mistakes.SOFTMAX,
    kinds=[
        Kind(
            "vector",
            "a single vector of scores",
            lambda scores: scores.ndim == 1,
            "A (K,) array has only one axis, and its answer is a (K,) array too. Which axis "
            "holds the classes in both shapes?",
        ),
        large_scores(),
        integers(0),
        one_example(),
    ],
    symptom=_not_a_distribution,
)

SOFTMAX_CROSS_ENTROPY = Exercise(
    reference.softmax_cross_entropy,
    points=3,
    examples={
        "two classes": arrays([[1.0, 0.0], [2.0, 0.5]], [0, 1]),
        "three classes": arrays([[2.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 3.0, 0.5]], [1, 2, 0]),
        "negative scores": arrays([[-1.0, -3.0], [-2.0, -2.5], [-4.0, -4.0]], [1, 0, 1]),
        "one example": arrays([[2.0, 1.0, 0.0]], [1]),
        "the last class is absent": arrays([[1.0, 0.0, 2.5], [0.5, 1.0, 0.5]], [0, 1]),
        "the first class is absent": arrays([[2.5, 0.0, 1.0], [0.5, 1.0, 0.5]], [2, 1]),
        "integers": arrays([[2, 1], [0, 3], [1, 1]], [1, 0, 1]),
        "near +1000": arrays([[1000.0, 999.0], [998.0, 1000.0]], [0, 1]),
        "rows far apart": arrays([[1000.0, 999.0], [-1000.0, -998.0]], [0, 1]),
        "the true class underflows": arrays([[1000.0, 0.0], [1.0, 0.0]], [1, 0]),
        "a wrong class underflows": arrays([[1000.0, -1000.0], [1.0, 0.0]], [0, 1]),
    },
    generate=_loss_case,
    hints=[
        "Take the log of the softmax formula on paper. The log of a quotient is a difference, and "
        "the log of an exponential is what was inside it.",
        "Shift each row by its maximum. The example then costs the log of the sum of its "
        "exponentials, minus its true class's shifted score. Do not call softmax.",
        "Indexing with two arrays picks one entry from each row: the row numbers np.arange(n) "
        "go first, and the labels second.",
    ],
    why="The true class's score is used as it is, and never goes through exp and back through "
    "log, so it cannot underflow. The shift cancels between the two terms.",
    mistakes=softmax_mistakes.CROSS_ENTROPY,
    kinds=[large_scores(), integers(0), one_example(), *class_kinds(0, 1)],
    symptom=negative_loss,
)

SOFTMAX_GRADIENT = Exercise(
    reference.softmax_gradient,
    points=4,
    examples={
        "weights of zero": arrays([[2.0], [6.0]], [0, 1], [[0.0], [0.0]], [0.0, 0.0]),
        "a class occurs twice": arrays(
            [[1.0], [2.0], [0.0]], [1, 1, 0], [[1.0], [0.0]], [0.0, 1.0]
        ),
        "every array square": arrays(
            [[1.0, 2.0], [0.0, 3.0]], [1, 0], [[1, 0.5], [0, 1]], [0.5, 0]
        ),
        "three classes": arrays(
            [[1, 0.5], [0, 2], [-1, 0]], [2, 0, 1], [[0, 1], [0.5, 0], [-1, 0.5]], [0, 1, 0.5]
        ),
        "one example": arrays([[2.0, 4.0]], [0], np.zeros((2, 2)), [0.0, 0.0]),
        "the last class is absent": arrays([[1.0], [2.0]], [0, 1], [[0], [0.5], [1]], [0, 0, 0.5]),
        "the first class is absent": arrays([[1.0], [2.0]], [2, 1], [[1], [0.5], [0]], [0, 0, 0.5]),
        "integer features": arrays([[1], [3]], [0, 1], [[0.25], [0.5]], [0.5, 0.0]),
        "integer weights": arrays([[0.5], [2.5]], [0, 1], [[0], [1]], [0, 0]),
        "fractional biases": arrays([[1], [3]], [0, 1], [[0], [1]], [0.5, 0]),
        "all integers": arrays([[1], [3]], [0, 1], [[0], [1]], [1, 0]),
    },
    generate=_linear_case,
    hints=[
        "Compute the (n, K) scores, biases included, and turn them into probabilities with your "
        "softmax. What are the errors?",
        "An example's errors are its probabilities, with 1 taken from its true class alone. Row i "
        "of dW gains the error of class i times x, and db[i] gains that error.",
        "A matrix product adds up over the examples. Which product of the (n, K) errors and the "
        "(n, d) features is (K, d)? For db, sum the errors over the examples.",
    ],
    why="The errors are the derivatives of the loss with respect to the scores. The product with "
    "X applies the chain rule and sums over the examples in one step.",
    mistakes=softmax_weights_mistakes.GRADIENT,
    kinds=[integers(0, 2, 3), one_example(), *class_kinds(2, 0)],
    symptom=unbalanced,
)

JOINT_FEATURES = Exercise(
    reference.joint_features,
    points=1,
    examples={
        "the middle block": (np.array([2.0, 5.0]), 1, 3),
        "the first block": (np.array([3.0, 4.0]), 0, 2),
        "the last block": (np.array([1.0, 0.0, -2.0]), 1, 2),
        "fractions": (np.array([2, 0.5]), 1, 3),
        "one feature": (np.array([4.0]), 2, 3),
        "integers": (np.array([2, 5]), 2, 4),
    },
    generate=_joint_case,
    hints=[
        "How long is the answer? Start from that many zeros.",
        "Each class before the candidate takes up d places. Where does the candidate's block "
        "start, and where does it stop?",
    ],
    why="A table with a row for each class, read row by row, has the same layout as W.ravel(). "
    "So their dot product uses the candidate's row of W and no other.",
    mistakes=softmax_weights_mistakes.JOINT,
    kinds=[
        Kind(
            "fractions",
            "features that are not whole numbers",
            lambda x, *_: (x % 1).any(),
            "An array of integers cuts off a fraction that is stored in it.",
        ),
        integers(0),
    ],
)

TWO_CLASS_WEIGHTS = Exercise(
    reference.two_class_weights,
    points=1,
    examples={
        "two features": arrays([[1.0, 3.0], [4.0, 1.0]], [2, 2.5]),
        "three features": arrays([[1, 0, -2.5], [3, 1, 0.5]], [1.0, -1.0]),
        "one feature": arrays([[1.0], [4.0]], [2, 0.5]),
        "integers": arrays([[1, 3, 0], [4, 1, 2]], [2, 5]),
    },
    generate=_two_class_case,
    hints=[
        "Write out softmax's probability of class 1. Divide its numerator and its denominator by "
        "the numerator.",
        "You get 1 / (1 + exp(-z)), where z is made of the two scores. Write each score as "
        "W[i] . x + b[i], and collect what multiplies x.",
    ],
    why="The probability of class 1 is the sigmoid of its score minus the score of class 0, and "
    "the difference of two linear scores is linear.",
    mistakes=softmax_weights_mistakes.TWO_CLASS,
    kinds=[
        integers(0, 1),
        Kind(
            "one-feature",
            "a single feature",
            lambda W, b: W.shape[1] == 1,
            "w is a (d,) array even when d is 1.",
        ),
    ],
)

LESSON = Lesson(
    "06_softmax",
    "Softmax",
    [SOFTMAX, SOFTMAX_CROSS_ENTROPY, SOFTMAX_GRADIENT, JOINT_FEATURES, TWO_CLASS_WEIGHTS],
)
