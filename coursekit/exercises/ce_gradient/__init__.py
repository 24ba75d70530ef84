"""The exercises of lesson 05."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import Exercise, Kind, Lesson
from coursekit.checking.declaring.comparison import close
from coursekit.checking.declaring.exercise import Arguments
from coursekit.exercises import (
    ce_gradient_descent_mistakes,
    ce_gradient_loss_mistakes,
    ce_gradient_mistakes,
    ce_gradient_slope_mistakes,
)
from coursekit.exercises.building import arrays, halves
from coursekit.exercises.kinds import integers, large_scores, one_example
from coursekit.reference.polynomial import Polynomial


def _loss_case(rng: RandomState, size: int) -> Arguments:
    """No loss is tiny or huge, so that a needless 1e-7 inside the log shows only at the edges."""
    y_hat = rng.uniform(0.1, 0.9, size + 1).round(1 if size < 3 else 2)
    y_hat[0] = rng.choice([0.3, 0.4, 0.6, 0.7])
    return rng.randint(2, size=size + 1), y_hat


def _batch_case(rng: RandomState, size: int) -> Arguments:
    n_examples, n_features = rng.randint(2, 3 + size // 2), rng.randint(1, 3 + size // 3)
    X, w = halves(rng, 2, n_examples, n_features), halves(rng, 1, n_features)
    return X, rng.randint(2, size=n_examples), w, float(rng.choice([-1, -0.5, 0.5, 1.5]))


def _epoch_case(rng: RandomState, size: int) -> Arguments:
    return *_batch_case(rng, size), float(rng.choice([0.1, 0.2, 0.5]))


def _slope_case(rng: RandomState, size: int) -> Arguments:
    """A cube shows which h was used, and a product shows whether the other entries moved."""
    order = rng.permutation(2 + size // 3).tolist()
    cube = (int(rng.randint(1, 3)), (order[0],) * 3)
    products = [(int(rng.choice([-2, 1, 3])), pair) for pair in zip(order, order[1:])]
    f = Polynomial((cube, *products))
    return f, halves(rng, 3, len(order)), float(rng.choice([0.1, 0.2, 0.25]))


def _penalty_case(rng: RandomState, size: int) -> Arguments:
    return halves(rng, 3, 2 + size // 2), float(rng.choice([0.1, 0.25, 1.5, 3]))


def _negative_loss(answer: float, *_: Any) -> str | None:
    return "Your loss is negative, which a cross-entropy never is." if answer < 0 else None


def _one_part_right(answer: Any, expected: tuple[Any, Any], *names: str) -> str | None:
    """Which half of a pair to look at, when the other is right."""
    right = [close(a, np.asarray(b).tolist()) for a, b in zip(answer, expected, strict=True)]
    return f"Your {names[right.index(True)]} is right on the case below." if any(right) else None


BINARY_CROSS_ENTROPY = Exercise(
    reference.binary_cross_entropy,
    points=2,
    examples={
        "one of each": arrays([1, 0], [0.8, 0.4]),
        "all positive": arrays([1, 1], [0.9, 0.3]),
        "all negative": arrays([0, 0], [0.9, 0.3]),
        "labels as floats": arrays([0.0, 1.0, 1.0], [0.2, 0.5, 0.6]),
        "one positive example": arrays([1], [0.691]),
        "one negative example": arrays([0], [0.691]),
        "sure and wrong": arrays([1, 0], [0.001, 0.999]),
        "sure and right": arrays([0, 1], [0.001, 0.999]),
        "a long batch": (np.tile([1, 0], 250), np.tile([0.2, 0.8], 250)),
    },
    generate=_loss_case,
    hints=[
        "For each example, find the probability that the model gave to the true label. When the "
        "label is 0, that is not y_hat.",
        "y * A + (1 - y) * B is A where y is 1 and B where y is 0, so you need no loop and no if.",
        "Take np.log of each example's probability, add the logs up, and change the sign of the "
        "whole sum.",
    ],
    why="Of the formula's two terms, the label switches one off. What is left is minus the log of "
    "the probability given to the truth, which np.where picks out directly.",
    mistakes=ce_gradient_loss_mistakes.LOSS,
    kinds=[
        one_example(),
        Kind(
            "long-batch",
            "long batches",
            lambda y, _: len(y) > 100,
            "A product of many probabilities underflows to 0. Can the log come first?",
        ),
        Kind(
            "confident",
            "probabilities very near 0 or 1",
            lambda _, y_hat: np.abs(y_hat - 0.5).max() > 0.495,
            "They are never 0 or 1, so they need no protecting. Do you clip, or add a number?",
        ),
        Kind(
            "float-labels",
            "labels stored as 0.0 and 1.0",
            lambda y, _: y.dtype.kind == "f",
            "A float cannot be an index. Compare the labels, or multiply by them.",
        ),
    ],
    symptom=_negative_loss,
)

BATCHES = {
    "from zero": (*arrays([[1.0, 2], [3, 0], [0, 1]], [1, 0, 1], [0.0, 0]), 0.0),
    "a square X": (*arrays([[1, 2], [-0.5, 0]], [0, 1], [0.5, -1]), 0.5),
    "one feature": (*arrays([[2.0], [-1]], [1, 1], [0.5]), -0.5),
    "one example": (*arrays([[3.0, 2]], [1], [0.5, -1]), 1.0),
    "counts": (*arrays([[1, 0], [2, 3], [0, 1]], [1, 0, 0], [0.5, -0.75]), 0.25),
    "integers": (*arrays([[1, 2], [3, 0], [0, 1]], [1, 0, 1], [1, -1]), 1),
    "integers and a fractional bias": (*arrays([[1, 2], [3, 0]], [1, 0], [1, -1]), 0.5),
    "integer features": (*arrays([[1, 2], [3, 0]], [1, 0], [0.25, -0.5]), 0.5),
    "far out": (*arrays([[500.0], [-500], [0.5]], [0, 1, 1], [2.0]), 0.5),
}
BATCH_KINDS = [
    one_example(),
    integers(0, 2),
    replace(large_scores(), applies=lambda X, y, w, b, *_: np.abs(X @ w + b).max() > 15),
]

LOGISTIC_GRADIENT = Exercise(
    reference.logistic_gradient,
    points=3,
    examples=BATCHES,
    generate=_batch_case,
    hints=[
        "Start with an (n,) array of errors: each example's predicted probability minus its label.",
        "db adds the errors up. For dw, each error first multiplies its own example's row of X.",
        "A matrix product can weight the rows and add them in one go. You have (n, d) and (n,), "
        "and want (d,): the axis of length n is the one to use up.",
    ],
    why="The derivative of an example's loss with respect to its score is its error. A weight "
    "moves the score by its feature and the bias moves it by 1, so dw weights the rows by their "
    "errors, and db is the errors' plain sum.",
    mistakes=ce_gradient_mistakes.GRADIENT,
    kinds=BATCH_KINDS,
    symptom=lambda got, *a: _one_part_right(got, reference.logistic_gradient(*a), "dw", "db"),
)

SQUARE_TIMES = Polynomial(((1, (0, 0, 1)),))
CUBE = Polynomial(((1, (0, 0, 0)),))

NUMERICAL_GRADIENT = Exercise(
    reference.numerical_gradient,
    points=2,
    examples={
        "two entries": (SQUARE_TIMES, np.array([3.0, 2.0]), 0.5),
        "at zero": (SQUARE_TIMES, np.array([0.0, 1.5]), 0.25),
        "a small step": (SQUARE_TIMES, np.array([1.5, -2.0]), 1e-4),
        "one entry": (CUBE, np.array([2.0]), 0.25),
        "integers": (Polynomial(((1, (0, 0, 0)), (1, (0, 1)))), np.array([3, 2]), 0.25),
    },
    generate=_slope_case,
    hints=[
        "Loop over the positions of w. Each one needs two calls of f, each on a whole array.",
        "Make a step: an array of zeros with h at one position. Adding it to w gives a new array "
        "of floats, and leaves w alone.",
        "A slope is rise over run. The two points lie h either side of w: how far apart are they?",
    ],
    why="w + step and w - step are new arrays, so nothing has to be put back, and integers in w do "
    "no harm. The points are 2h apart, and the curve's bend affects both alike, so it cancels.",
    mistakes=ce_gradient_slope_mistakes.SLOPES,
    kinds=[
        integers(1),
        Kind(
            "one-entry",
            "a w with one entry",
            lambda _, w, h: len(w) == 1,
            "The gradient is an array as long as w, however short that is.",
        ),
    ],
)

SGD_EPOCH = Exercise(
    reference.sgd_epoch,
    points=3,
    examples={name: (*batch, 0.1) for name, batch in BATCHES.items()},
    generate=_epoch_case,
    hints=[
        "Loop over the examples. Each turn starts from the w and b that the last turn left.",
        "Work out the example's error once, then use it for both w and b. Your logistic_gradient "
        "can do it, given a batch of one: X[i : i + 1] keeps both axes.",
        "Step against the gradient. w = w - ... makes a new array, whereas w -= ... changes the "
        "caller's and fails on integers.",
    ],
    why="One example is a batch of one, so the gradient is already written. Both parts of it are "
    "computed before either parameter moves, and the next example sees the result.",
    mistakes=ce_gradient_descent_mistakes.EPOCH,
    kinds=BATCH_KINDS,
    symptom=lambda got, *a: _one_part_right(got, reference.sgd_epoch(*a), "w", "b"),
)

L2_PENALTY = Exercise(
    reference.l2_penalty,
    points=2,
    examples={
        "mixed signs": (np.array([3.0, -1.0]), 0.1),
        "a zero weight": (np.array([0.0, 0.5, -2.0]), 3.0),
        "no penalty": (np.array([1.5, -2.0]), 0.0),
        "one weight": (np.array([-1.5]), 0.25),
        "integers": (np.array([3, -1]), 0.1),
        "all zero": (np.zeros(2), 0.25),
    },
    generate=_penalty_case,
    hints=[
        "Square each weight first, then add the squares up, then scale the total.",
        "Only one term of the sum holds w[j]. Differentiate that term, keeping strength in front.",
    ],
    why="Each weight appears in one term, strength * w[j] ** 2, whose derivative is "
    "2 * strength * w[j]. The pull towards 0 is in proportion to the weight.",
    mistakes=ce_gradient_loss_mistakes.PENALTY,
    kinds=[
        integers(0),
        Kind(
            "one-weight",
            "a w with one entry",
            lambda w, _: len(w) == 1,
            "The gradient is an array as long as w, however short that is.",
        ),
        Kind(
            "all-zero",
            "weights that are all 0",
            lambda w, _: not w.any(),
            "Training starts there. Do you divide by the length of w? Nothing needs dividing.",
        ),
    ],
    symptom=lambda got, *a: _one_part_right(got, reference.l2_penalty(*a), "penalty", "gradient"),
)

LESSON = Lesson(
    "05_ce_gradient",
    "Cross-entropy and gradient descent",
    [BINARY_CROSS_ENTROPY, LOGISTIC_GRADIENT, NUMERICAL_GRADIENT, SGD_EPOCH, L2_PENALTY],
)
