"""The known mistakes in lesson 05's numerical gradient and epoch of descent."""

from collections.abc import Callable
from typing import Any

import numpy as np

from coursekit.exercises.building import variants
from coursekit.exercises.ce_gradient_mistakes import WRONG_ERRORS, Errors
from coursekit.reference import logistic_gradient, numerical_gradient, sgd_epoch, sigmoid

Array = np.ndarray
Answer = Callable[..., Any]


def _slopes(slope: Callable[..., Any]) -> Answer:
    """Each entry is `slope(f, w, step, h)`, where step holds h at that entry."""
    return lambda f, w, h: [slope(f, w, step, h) for step in h * np.eye(len(w))]


def _walking(down: float, back: float) -> Answer:
    """One array, moved up by h, down by `down` h and then up by `back` h, for each entry."""

    def gradient(f: Answer, w: Array, h: float) -> list[float]:
        slopes = []
        for step in h * np.eye(len(w)):
            slopes.append((f(w + step) - f(w + step - down * step)) / (2 * h))
            w = w + (1 - down + back) * step
        return slopes

    return gradient


SLOPES = [
    *variants(
        "one-sided",
        "You compare one moved point with w itself. A central difference moves both ways: if you "
        "add h and then subtract h from the same array, where are you?",
        _slopes(lambda f, w, step, h: (f(w + step) - f(w)) / h),
        _slopes(lambda f, w, step, h: (f(w) - f(w - step)) / h),
        _slopes(lambda f, w, step, h: (f(w + step) - f(w)) / (2 * h)),
    ),
    *variants(
        "run-too-short",
        "Your slopes are twice too steep. How far apart are the two points?",
        lambda f, w, h: 2 * numerical_gradient(f, w, h),
    ),
    *variants(
        "times-h",
        "You divide by 2 and then multiply by h. Python works from left to right: what keeps the "
        "run together?",
        lambda f, w, h: h * h * numerical_gradient(f, w, h),
    ),
    *variants(
        "not-divided",
        "You never divide by h, so this is a rise and not a slope. What is the run?",
        lambda f, w, h: 2 * h * numerical_gradient(f, w, h),
        lambda f, w, h: h * numerical_gradient(f, w, h),
    ),
    *variants(
        "rise-not-bracketed",
        "Only one of the two values of f is divided. What keeps the rise together?",
        _slopes(lambda f, w, step, h: f(w + step) - f(w - step) / (2 * h)),
    ),
    *variants(
        "values-added",
        "You add the two values of f. A slope comes from their difference.",
        _slopes(lambda f, w, step, h: (f(w + step) + f(w - step)) / (2 * h)),
    ),
    *variants(
        "all-at-once",
        "You move every entry of w together, which gives one slope along the diagonal. How many "
        "entries may move for one partial derivative?",
        lambda f, w, h: (f(w + h) - f(w - h)) / (2 * h),
        _slopes(lambda f, w, step, h: (f(w + h) - f(w - h)) / (2 * h)),
    ),
    *variants(
        "not-put-back",
        "An entry that you have moved is still moved when you go on to the next. What should the "
        "other entries be, each time?",
        _walking(down=2, back=0),
        _walking(down=2, back=2),
        _walking(down=2, back=-1),
        lambda f, w, h: [(f(w + s) - f(w - s)) / (2 * h) for s in h * np.tri(len(w))],
    ),
    *variants(
        "always-zero",
        "Every slope is 0: both calls of f see the same point, or the result is never stored. "
        "Assigning an array to a new name does not copy it.",
        lambda f, w, h: np.zeros(len(w)),
    ),
    *variants(
        "own-step",
        "Your slopes come from a step of another size than h. Each point lies h away from w.",
        lambda f, w, h: numerical_gradient(f, w, h / 2),
        lambda f, w, h: numerical_gradient(f, w, 1e-5),
        lambda f, w, h: numerical_gradient(f, w, 1),
    ),
    *variants(
        "unit-step",
        "You move each entry by 1, but divide as if you had moved it by h. How long is your step?",
        lambda f, w, h: numerical_gradient(f, w, 1) / h,
    ),
    *variants(
        "entry-replaced",
        "The moved entry is set to h or -h. It should move by that much from where it is.",
        _slopes(lambda f, w, s, h: (f(np.where(s, h, w)) - f(np.where(s, -h, w))) / (2 * h)),
    ),
]


def _error(dot: Array, y: Array, b: float) -> Array:
    return sigmoid(dot + b) - y


def _epoch(errors: Errors = _error, moves: Callable[..., Any] | None = None) -> Answer:
    """An epoch in which a step subtracts `moves(error, x, rate, n)` from w and b."""

    def epoch(X: Array, y: Array, w: Array, b: float, rate: float) -> tuple[Array, float]:
        for x, label in zip(X, y):
            e = errors(x @ w, label, b)
            for_w, for_b = moves(e, x, rate, len(y)) if moves else (rate * e * x, rate * e)
            w, b = w - for_w, b - for_b
        return w, b

    return epoch


def _batch_steps(X: Array, y: Array, w: Array, b: float, rate: float, steps: int) -> Any:
    for _ in range(steps):
        dw, db = logistic_gradient(X, y, w, b)
        w, b = w - rate * dw, b - rate * db
    return w, b


def _weights_first(X: Array, y: Array, w: Array, b: float, rate: float) -> Any:
    for x, label in zip(X, y):
        w = w - rate * _error(x @ w, label, b) * x
        b = b - rate * float(_error(x @ w, label, b))
    return w, b


def _bias_first(X: Array, y: Array, w: Array, b: float, rate: float) -> Any:
    for x, label in zip(X, y):
        b = b - rate * float(_error(x @ w, label, b))
        w = w - rate * _error(x @ w, label, b) * x
    return w, b


def _weight_by_weight(X: Array, y: Array, w: Array, b: float, rate: float) -> Any:
    for x, label in zip(X, y):
        for unit in np.eye(len(w)):
            w = w - rate * _error(x @ w, label, b) * x * unit
        b = b - rate * float(_error(x @ w, label, b))
    return w, b


def _accumulating(X: Array, y: Array, w: Array, b: float, rate: float) -> Any:
    dw, db = np.zeros(len(w)), 0.0
    for x, label in zip(X, y):
        e = float(_error(x @ w, label, b))
        dw, db = dw + e * x, db + e
        w, b = w - rate * dw, b - rate * db
    return w, b


def _starting_bias(X: Array, y: Array, w: Array, b: float, rate: float) -> Any:
    return _epoch(lambda dot, label, _: _error(dot, label, b))(X, y, w, b, rate)


EPOCH = [
    *variants(
        "ascent",
        "You step up the slope, so the loss grows. The gradient points uphill: check the sign of "
        "your step, and which way round your error is.",
        lambda X, y, w, b, rate: sgd_epoch(X, y, w, b, -rate),
        _epoch(moves=lambda e, x, rate, n: (rate * e * x, -rate * e)),
        _epoch(moves=lambda e, x, rate, n: (-rate * e * x, rate * e)),
    ),
    *variants(
        "one-batch-step",
        "Every example's gradient is taken at the starting w and b, which makes one batch step. "
        "Which weights should the second example see?",
        lambda X, y, w, b, rate: _batch_steps(X, y, w, b, rate, 1),
        lambda X, y, w, b, rate: _batch_steps(X, y, w, b, rate / len(y), 1),
    ),
    *variants(
        "whole-batch-each-step",
        "You take a step for each example, but every step uses the gradient of the whole batch. "
        "Which rows should one step see?",
        lambda X, y, w, b, rate: _batch_steps(X, y, w, b, rate, len(y)),
    ),
    *variants(
        "error-recomputed",
        "You work out the error again after moving part of the model. All of one step should come "
        "from the same w and b.",
        _weights_first,
        _bias_first,
        _weight_by_weight,
    ),
    *variants(
        "bias-never-updated",
        "The bias stays where it started. It has a gradient too: where is its step?",
        _epoch(moves=lambda e, x, rate, n: (rate * e * x, 0)),
    ),
    *variants(
        "weights-never-updated",
        "The weights stay where they started. Is their new value kept, and returned?",
        _epoch(moves=lambda e, x, rate, n: (0, rate * e)),
        lambda X, y, w, b, rate: (w, b),
    ),
    *variants(
        "stale-bias",
        "The bias moves, but your predictions go on using the one that you started with. Which "
        "name holds the current one?",
        _starting_bias,
    ),
    *variants(
        "rate-left-out",
        "A step of w or b is not scaled by the learning rate. Both use the same one.",
        _epoch(moves=lambda e, x, rate, n: (rate * e * x, e)),
        _epoch(moves=lambda e, x, rate, n: (e * x, rate * e)),
        _epoch(moves=lambda e, x, rate, n: (e * x, e)),
    ),
    *variants(
        "step-averaged",
        "Each step is divided by the number of examples. A step sees one example, so there is "
        "nothing to average.",
        lambda X, y, w, b, rate: sgd_epoch(X, y, w, b, rate / len(y)),
    ),
    *variants(
        "features-left-out",
        "Every weight moves by the same amount. What should each weight's step be scaled by?",
        _epoch(moves=lambda e, x, rate, n: (rate * e, rate * e)),
    ),
    *variants(
        "bias-per-feature",
        "The bias takes a step for every feature. Is its update inside your inner loop?",
        _epoch(moves=lambda e, x, rate, n: (rate * e * x, rate * e * len(x))),
    ),
    *variants(
        "gradient-not-reset",
        "Each step includes the gradients of all earlier examples. Where does the gradient start "
        "afresh?",
        _accumulating,
    ),
    *(
        mistake
        for id, explanation, ways in WRONG_ERRORS
        for mistake in variants(id, explanation, *map(_epoch, ways))
    ),
]
