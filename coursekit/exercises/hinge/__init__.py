"""The exercises of lesson 07."""

from typing import Any

import numpy as np
from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import Comparison, Exercise, Kind, Lesson
from coursekit.checking.declaring.exercise import Arguments
from coursekit.exercises import hinge_mistakes, hinge_subgradient_mistakes
from coursekit.exercises.building import arrays, halves
from coursekit.exercises.kinds import integers, one_example
from coursekit.exercises.multiclass import (
    class_kinds,
    labels_of_every_class,
    negative_loss,
    unbalanced,
)

TOLERANCE = 1e-6


def _binary_case(rng: RandomState, size: int) -> Arguments:
    scores = halves(rng, 3, size + 1) if size < 3 else rng.uniform(-4, 4, size + 1).round(2)
    return scores, rng.choice([-1, 1], size + 1)


def _scores_case(rng: RandomState, size: int) -> Arguments:
    y, n_classes = labels_of_every_class(rng, size)
    shape = (len(y), n_classes)
    scores = halves(rng, 2, *shape) if size < 3 else rng.uniform(-3, 2, shape).round(1)
    scores[np.arange(len(y)), y] += 2 * rng.randint(2, size=len(y))  # often the true class leads
    return scores.round(1), y


def _costs_case(rng: RandomState, size: int) -> Arguments:
    y, n_classes = labels_of_every_class(rng, size)
    delta = rng.randint(1, 7, (n_classes, n_classes)) / 2 * (1 - np.eye(n_classes))
    # No two classes share their tenths, so no two tie, with or without delta.
    scores = halves(rng, 2, len(y), n_classes) + rng.permutation(n_classes) / 10
    return scores.round(1), y, delta


def _linear_case(rng: RandomState, size: int) -> Arguments:
    y, n_classes = labels_of_every_class(rng, size)
    n_features = rng.randint(1, 3 + size // 3)
    X, W = halves(rng, 2, len(y), n_features), halves(rng, 1, n_classes, n_features)
    # X @ W.T holds quarters, and the biases differ by tenths: every case is clear of the kinks.
    b = halves(rng, 1, n_classes) + rng.permutation(n_classes) / 10
    return X, y, W, b.round(1)


def _leaders(augmented: np.ndarray) -> np.ndarray:
    """True wherever a class attains its row's maximum."""
    return augmented > augmented.max(axis=1, keepdims=True) - TOLERANCE


def _tied(augmented: np.ndarray) -> bool:
    return bool(_leaders(augmented).sum() > len(augmented))


def _augmented(X: np.ndarray, y: np.ndarray, W: np.ndarray, b: np.ndarray) -> np.ndarray:
    return X @ W.T + b + 1 - np.eye(len(W))[y]


def _is_subgradient(
    answer: Any, X: np.ndarray, y: np.ndarray, W: np.ndarray, b: np.ndarray
) -> bool:
    """Whether each example shares a total of 1 among its tied leaders and takes 1 from its class.

    The shares are solved for. They are unique when the rows of X, with a 1 for the bias, are
    independent, as they are in every example with a kink.
    """
    dW, db = (np.array(part, dtype=float) for part in answer)
    if dW.shape != W.shape or db.shape != b.shape:
        return False
    inputs, gradient = np.column_stack([X, np.ones(len(X))]), np.column_stack([dW, db])
    errors = gradient @ np.linalg.pinv(inputs)
    shares = errors.T + np.eye(len(W))[y]
    residuals = [errors @ inputs - gradient, shares.sum(axis=1) - 1, np.minimum(shares, 0)]
    residuals.append(shares * ~_leaders(_augmented(X, y, W, b)))
    return all(np.abs(residual).max() < TOLERANCE for residual in residuals)


SCORE_EXAMPLES = {
    "two violators, and none": arrays([[2, 1.5, 3], [0, 2.5, 1], [1, -1, 1.5]], [0, 1, 2]),
    "two classes": arrays([[1, 0.5], [2, -1]], [0, 1]),
    "all scores negative": arrays([[-2, -5.5], [-3, -3.5]], [0, 1]),
    "tied rivals": arrays([[0, 1.5, 1.5], [1, 2, 1], [0, 0, 0]], [0, 1, 2]),
    "far apart": arrays([[-2000, -1500.5], [-300, 900]], [0, 1]),
    "one example": arrays([[2, 1.5, 3]], [0]),
    "the last class is absent": arrays([[1, 0, 2.5], [0.5, 1, 0.5]], [0, 1]),
    "the first class is absent": arrays([[2.5, 0, 1], [0.5, 1, 0.5]], [2, 1]),
    "integers": arrays([[2, 2, 3], [0, 4, 1], [1, -1, -2]], [0, 1, 2]),
}

BINARY_HINGE = Exercise(
    reference.binary_hinge,
    points=2,
    examples={
        "safe, close and wrong": arrays([2, 0.5, 0.5], [1, 1, -1]),
        "negative labels": arrays([-2, -0.5], [-1, -1]),
        "on the margin and on the boundary": arrays([1.0, -1.0, 0.0, 0.0], [1, -1, 1, -1]),
        "nothing to pay": arrays([1.5, -3], [1, -1]),
        "badly wrong": arrays([-250.5, 40], [1, -1]),
        "one example": arrays([0.5], [-1]),
        "integers": arrays([2, 0, 3], [1, 1, -1]),
    },
    generate=_binary_case,
    hints=[
        "Work one example: its margin is label times score. How far short of 1 is that?",
        "A margin above 1 earns no refund, so floor each shortfall at 0 before you add them up.",
        "np.maximum compares entry by entry, whereas np.max and max pick one entry of an array.",
    ],
    why="Multiplying by the label turns both classes into one case: a positive margin is a right "
    "answer. The floor is applied to each example, so that safe ones cannot pay for wrong ones.",
    mistakes=hinge_mistakes.BINARY,
    kinds=[integers(0), one_example()],
    symptom=negative_loss,
)

MULTICLASS_HINGE = Exercise(
    reference.multiclass_hinge,
    points=3,
    examples=SCORE_EXAMPLES,
    generate=_scores_case,
    hints=[
        "Start with a loop over the examples. For one row, list s_i - s_y + Delta for every i.",
        "The true class's own entry is exactly 0, so the largest entry is never negative. Keep "
        "each row's largest entry, and add those up.",
        "Without a loop: scores[np.arange(n), y] picks each row's true score. Give it an axis of "
        "length 1 to subtract it from its row, and take the maximum along axis 1.",
    ],
    why="Row y of the table delta holds Delta(y, i) for every class i. The true class's own entry "
    "comes out as 0, so the maximum needs no separate floor.",
    mistakes=hinge_mistakes.MULTICLASS,
    kinds=[integers(0), one_example(), *class_kinds(0, 1)],
    symptom=negative_loss,
)

SUMMED_HINGE = Exercise(
    reference.summed_hinge,
    points=1,
    examples=SCORE_EXAMPLES,
    generate=_scores_case,
    hints=[
        "The terms are those of multiclass_hinge. Only the way they are combined differs.",
        "Floor every term at 0, then add them all. Make sure that the true class adds 0, not 1.",
    ],
    why="Each wrong class is a binary hinge of its own against the true class. The true class's "
    "entry is 0, so it can stay in the sum.",
    mistakes=hinge_mistakes.SUMMED,
    kinds=[integers(0), one_example(), *class_kinds(0, 1)],
    symptom=negative_loss,
)

LOSS_AUGMENTED_LABEL = Exercise(
    reference.loss_augmented_label,
    points=2,
    examples={
        "unequal costs": arrays([[2, 0.5], [-1, 1]], [0, 1], [[0.0, 1.0], [3.0, 0.0]]),
        "the usual costs": arrays(
            [[2, 1.5, 0], [0, 2.5, 1], [1, 3, 1.5]], [0, 1, 2], 1 - np.eye(3)
        ),
        "all scores negative": arrays([[-5, -3.5], [-6, -2]], [0, 1], 1 - np.eye(2)),
        "the true class ties": arrays([[2.0, 1.0], [0.5, 1.5]], [0, 1], 1 - np.eye(2)),
        "rivals tie": arrays([[0, 0.5, 0.5], [1, 0, 1], [2, 2, 0]], [0, 1, 2], 1 - np.eye(3)),
        "one example": arrays([[2, 1.5]], [0], [[0.0, 1.0], [3.0, 0.0]]),
        "an absent class": arrays([[1, 0, 0.5], [1, 0.5, 0]], [0, 1], 1 - np.eye(3)),
        "integer scores": arrays([[2, 1], [0, 2]], [0, 1], [[0, 1.5], [0.5, 0]]),
        "integer costs": arrays([[2.25, 0.5], [0, 1.5]], [0, 1], [[0, 2], [1, 0]]),
    },
    generate=_costs_case,
    hints=[
        "For an example whose true class is t, which K entries of delta does it need?",
        "Add row t of delta to that example's scores, and find where the sum is highest.",
        "Indexing an array with an array of row numbers gives one row for each, and np.argmax "
        "takes an axis and settles ties for the first position.",
    ],
    why="delta[y] holds each example's row of costs. The true score is the same for every class "
    "in a row, so subtracting it would not move the argmax.",
    mistakes=hinge_mistakes.AUGMENTED,
    kinds=[
        Kind(
            "ties",
            "ties",
            lambda scores, y, delta: _tied(scores + delta[y]),
            "A tie goes to the lowest class, whether or not the true class is part of it.",
        ),
        integers(0, 2),
        one_example(),
        *class_kinds(0, 1),
    ],
)

HINGE_SUBGRADIENT = Exercise(
    reference.hinge_subgradient,
    points=4,
    examples={
        "one wrong, one safe": arrays([[1.0], [3.0]], [0, 1], [[0], [0.5]], [0.0, 0.0]),
        "right, but not by enough": arrays([[0.5], [-2]], [0, 1], [[1.0], [0.0]], [0.0, 0.0]),
        "two violators": arrays(
            [[1, 0.5], [0, 2], [-3, 0]], [0, 1, 2], [[0, 0], [0.5, 1.5], [-0.5, 0.5]], [0, 0, 0.25]
        ),
        "nothing to learn": arrays([[2.0], [-3.0]], [0, 1], [[1.0], [-1.0]], [0.5, 0]),
        "kink: weights of zero": arrays(
            [[1.0, 0.0], [0.0, 2.0], [3.0, 1.0]], [0, 1, 2], np.zeros((3, 2)), np.zeros(3)
        ),
        "kink: exactly on the margin": arrays([[1.0], [-1.0]], [0, 1], [[1.0], [0.0]], [0.0, 0.0]),
        "kink: two of three rivals": arrays(
            [[1.0, 2.0]], [1], [[0.5, 0], [0, 0], [0, 0], [0.5, 0]], np.zeros(4)
        ),
        "one example": arrays([[1.0, 2.0]], [0], [[0.0, 0.0], [1.0, 0.0]], [0.0, 0.0]),
        "the last class is absent": arrays([[1.0], [2.0]], [0, 1], [[0], [0.5], [2]], [0, 0, 0.25]),
        "the first class is absent": arrays(
            [[1.0], [2.0]], [2, 1], [[2], [0.5], [0]], [0, 0, 0.25]
        ),
        "integer features": arrays([[1], [3]], [0, 1], [[0.25], [0.5]], [0.5, 0.75]),
        "integer weights": arrays([[0.5], [2.5]], [0, 1], [[0], [1]], [0, 0]),
        "fractional biases": arrays([[1], [3]], [0, 1], [[0], [2]], [0.5, 0]),
        "all integers": arrays([[1], [3]], [0, 1], [[0], [2]], [1, 0]),
    },
    generate=_linear_case,
    hints=[
        "Take one example. Compute its K scores, biases included, and find its loss-augmented "
        "label under the usual Delta of 0 and 1.",
        "If that label is the true class, the example adds nothing. Otherwise it touches two rows "
        "of dW and two entries of db: the rival's and the true class's.",
        "Start from float arrays of zeros. The loss rises with the rival's score, so the rival's "
        "row gains x and its bias gains 1. The true class's row and bias lose the same.",
    ],
    why="Near the current weights, an example's loss is its rival's score minus its true score, "
    "plus a constant. So its row of errors is +1 at the rival and -1 at the true class, and the "
    "rest is the same chain rule as for softmax.",
    mistakes=hinge_subgradient_mistakes.SUBGRADIENT,
    kinds=[
        Kind(
            "kinks",
            "kinks, where classes tie for an example's maximum",
            lambda *args: _tied(_augmented(*args)),
            "Any one of the tied classes will do, and so will an average over them. Giving each "
            "of them a whole x, or skipping an example whose loss is above 0, will not.",
        ),
        integers(0, 2, 3),
        one_example(),
        *class_kinds(2, 0),
    ],
    comparison=Comparison(accepts=_is_subgradient),
    symptom=unbalanced,
)

LESSON = Lesson(
    "07_hinge",
    "The hinge loss",
    [BINARY_HINGE, MULTICLASS_HINGE, SUMMED_HINGE, LOSS_AUGMENTED_LABEL, HINGE_SUBGRADIENT],
)
