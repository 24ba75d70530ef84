"""The known mistakes in lesson 05's gradient. In the wrong functions, `e` is the errors."""

from collections.abc import Callable
from typing import Any

import numpy as np

from coursekit.exercises.building import variants
from coursekit.reference import sigmoid

Array = np.ndarray
Errors = Callable[[Array, Array, float], Array]

# Wrong ways to the errors, from the dot products, the labels and the bias. An epoch shares them.
WRONG_ERRORS: list[tuple[str, str, list[Errors]]] = [
    (
        "no-sigmoid",
        "Your error is the score minus the label, as in linear regression. What turns the score "
        "into the prediction?",
        [lambda dot, y, b: dot + b - y],
    ),
    (
        "no-bias",
        "Your predictions leave out the bias. It has a gradient of its own, but where else is it "
        "needed?",
        [lambda dot, y, b: sigmoid(dot) - y],
    ),
    (
        "bias-outside",
        "The bias is added after the sigmoid. It is part of the score: look at your brackets.",
        [lambda dot, y, b: sigmoid(dot) + b - y],
    ),
    (
        "exponent-sign",
        "A sign is wrong in the prediction, so a high score or bias lowers it. If you wrote the "
        "sigmoid out, does one minus sign cover the whole score?",
        [lambda dot, y, b: sigmoid(-dot - b) - y, lambda dot, y, b: sigmoid(dot - b) - y],
    ),
    (
        "label-inside-sigmoid",
        "You subtract the label from the score. It is the probability that is compared with it.",
        [lambda dot, y, b: sigmoid(dot + b - y)],
    ),
    (
        "thresholded",
        "Your predictions are classes, 0 or 1, so a barely right example gives no push at all. "
        "What does the loss compare with the label?",
        [lambda dot, y, b: (dot + b > 0) - y, lambda dot, y, b: (dot + b >= 0) - y],
    ),
    (
        "extra-sigmoid-derivative",
        "You multiply the error by the slope of the sigmoid, as for a squared loss. With "
        "cross-entropy, what did that slope cancel against?",
        [
            lambda dot, y, b: (sigmoid(dot + b) - y) * sigmoid(dot + b) * sigmoid(-dot - b),
            lambda dot, y, b: 2 * (sigmoid(dot + b) - y) * sigmoid(dot + b) * sigmoid(-dot - b),
        ],
    ),
    (
        "chain-rule-cut-short",
        "You use the derivative of the loss with respect to the probability. The weights act on "
        "the score: which link of the chain is missing?",
        [lambda dot, y, b: (1 - y) / sigmoid(-dot - b) - y / sigmoid(dot + b)],
    ),
    (
        "error-without-sign",
        "Your errors are never negative, so they cannot say which way to move. Should a prediction "
        "that is too low push the same way as one that is too high?",
        [
            lambda dot, y, b: np.abs(sigmoid(dot + b) - y),
            lambda dot, y, b: (sigmoid(dot + b) - y) ** 2,
        ],
    ),
]


def _from_errors(errors: Errors) -> Callable[..., Any]:
    return lambda X, y, w, b: (X.T @ errors(X @ w, y, b), errors(X @ w, y, b).sum())


def _combined(combine: Callable[[Array, Array], Any]) -> Callable[..., Any]:
    """Right errors, made into a gradient by `combine(X, e)`."""
    return lambda X, y, w, b: combine(X, sigmoid(X @ w + b) - y)


GRADIENT = [
    *variants(
        "error-backwards",
        "Your error is the label minus the prediction, which points downhill. The gradient points "
        "uphill; the minus sign belongs to the descent step.",
        _combined(lambda X, e: (-X.T @ e, -e.sum())),
    ),
    *(
        mistake
        for id, explanation, ways in WRONG_ERRORS
        for mistake in variants(id, explanation, *map(_from_errors, ways))
    ),
    *variants(
        "not-summed",
        "You keep a separate gradient for each example. The loss is a sum over the examples: what "
        "does that make its gradient?",
        _combined(lambda X, e: (X.T @ e, e)),
        _combined(lambda X, e: (X * e[:, None], e)),
        _combined(lambda X, e: (X * e[:, None], e.sum())),
    ),
    *variants(
        "summed-too-early",
        "You add up the errors before they meet the features. Each error should multiply its own "
        "example's row.",
        _combined(lambda X, e: (X.sum(axis=0) * e.sum(), e.sum())),
    ),
    *variants(
        "wrong-axis",
        "Your dw adds up across the features. Each feature needs its own sum, over the examples: "
        "which axis is that?",
        _combined(lambda X, e: ((X.T @ e).sum(), e.sum())),
        _combined(lambda X, e: (X.sum(axis=1) * e, e.sum())),
    ),
    *variants(
        "errors-on-columns",
        "You pair the errors with the columns of X, but there is an error for each row. Write "
        "down the shapes: which axis should be used up?",
        _combined(lambda X, e: (X @ e, e.sum())),
        _combined(lambda X, e: ((X * e).sum(axis=0), e.sum())),
    ),
    *variants(
        "weights-for-features",
        "The errors multiply the parameters. How much does the score move when one weight moves, "
        "and when the bias does?",
        lambda X, y, w, b: (w * (total := np.sum(sigmoid(X @ w + b) - y)), total),
        lambda X, y, w, b: (X.T @ (e := sigmoid(X @ w + b) - y), b * e.sum()),
    ),
    *variants(
        "no-bias-gradient",
        "Your db does not depend on the errors. The bias is a weight whose feature is always 1.",
        _combined(lambda X, e: (X.T @ e, 0)),
        _combined(lambda X, e: (X.T @ e, 1)),
        _combined(lambda X, e: (X.T @ e, len(e))),
        lambda X, y, w, b: (X.T @ (sigmoid(X @ w + b) - y), b),
    ),
    *variants(
        "parameters-included",
        "The parameters themselves are added into your result, as in a descent step or a penalty. "
        "Only the slopes of the loss are wanted.",
        lambda X, y, w, b: (w - X.T @ (e := sigmoid(X @ w + b) - y), b - e.sum()),
        lambda X, y, w, b: (w + X.T @ (e := sigmoid(X @ w + b) - y), b + e.sum()),
        lambda X, y, w, b: (2 * w + X.T @ (e := sigmoid(X @ w + b) - y), e.sum()),
    ),
    *variants(
        "bias-from-dw",
        "Your db is the sum of dw, so the features have got into it. What is the bias's feature?",
        _combined(lambda X, e: (X.T @ e, (X.T @ e).sum())),
    ),
]
