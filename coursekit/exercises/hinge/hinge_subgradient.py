"""The known mistakes in lesson 07's subgradient. In the wrong functions, `s` is the scores."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from coursekit import reference
from coursekit.exercises.building import variants
from coursekit.exercises.hinge_mistakes import Array, floor, terms, truth, wrong_only

Gradient = tuple[Array, Array]


def _rivals(s: Array, y: Array) -> Array:
    return truth(s, terms(s, y).argmax(axis=1))


def _errors(s: Array, y: Array) -> Array:
    return _rivals(s, y) - truth(s, y)


def _violators(s: Array, y: Array) -> Array:
    return 1.0 * (terms(s, y) > 0)


def _balanced(blamed: Array, y: Array) -> Array:
    """The true class loses all that the blamed classes gain."""
    return blamed - truth(blamed, y) * blamed.sum(axis=1, keepdims=True)


def _from_errors(errors_of: Callable[[Array, Array], Array]) -> Callable[..., Gradient]:
    """A gradient whose chain rule is right, given its (n, K) slopes with respect to the scores."""

    def gradient(X: Array, y: Array, W: Array, b: Array) -> Gradient:
        errors = errors_of(X @ W.T + b, y)
        return errors.T @ X, errors.sum(axis=0)

    return gradient


def _with_db(db_of: Callable[[Array, Array], Any]) -> Callable[..., Gradient]:
    """A gradient whose dW is right."""
    return lambda X, y, W, b: (reference.hinge_subgradient(X, y, W, b)[0], db_of(X @ W.T + b, y))


def _repeats_lost(X: Array, y: Array, W: Array, b: Array, skip_safe: bool) -> Gradient:
    rivals = terms(X @ W.T + b, y).argmax(axis=1)
    if skip_safe:
        X, y, rivals = X[rivals != y], y[rivals != y], rivals[rivals != y]
    dW, db = np.zeros(W.shape), np.zeros(len(b))
    for classes, sign in ((rivals, 1), (y, -1)):
        dW[classes] += sign * X
        db[classes] += sign
    return dW, db


def _overwritten(X: Array, y: Array, W: Array, b: Array) -> Gradient:
    dW, db = np.zeros(W.shape), np.zeros(len(b))
    for x, errors in zip(X, _errors(X @ W.T + b, y)):
        for k in np.flatnonzero(errors):
            dW[k], db[k] = errors[k] * x, errors[k]
    return dW, db


def _softmax(s: Array) -> Array:
    return np.exp(s) / np.exp(s).sum(axis=1, keepdims=True)


SUBGRADIENT = [
    *variants(
        "every-violator",
        "Every class that violates the margin gets a share, as in the summed variant. A maximum "
        "moves only with its largest term: which one class is that?",
        _from_errors(lambda s, y: _balanced(_violators(s, y), y)),
        _from_errors(
            lambda s, y: _violators(s, y) - truth(s, y) * _violators(s, y).max(axis=1)[:, None]
        ),
    ),
    *variants(
        "plain-argmax",
        "You use the predicted class, so an example that is right by less than 1 adds nothing. "
        "That is the perceptron's rule. The hinge adds Delta before it looks for the rival.",
        _from_errors(lambda s, y: truth(s, s.argmax(axis=1)) - truth(s, y)),
    ),
    *variants(
        "safe-examples-count",
        "Every example pushes against its best wrong class, even when it is ahead by more than "
        "1. What is the slope of the loss where the loss is flat at 0?",
        _from_errors(lambda s, y: truth(s, wrong_only(s, y).argmax(axis=1)) - truth(s, y)),
    ),
    *variants(
        "true-class-forgotten",
        "The true class never loses its share. An example's loss is the rival's score minus the "
        "true score, so two rows have a slope.",
        _from_errors(lambda s, y: floor(_errors(s, y))),
        _from_errors(_rivals),
    ),
    *variants(
        "rival-forgotten",
        "Only the true class gets a slope. The loss also rises with the rival's score.",
        _from_errors(lambda s, y: -floor(-_errors(s, y))),
    ),
    *variants(
        "same-sign",
        "The rival and the true class get the same sign. Raising one's score raises the loss, "
        "and raising the other's lowers it.",
        _from_errors(lambda s, y: np.abs(_errors(s, y))),
        _from_errors(lambda s, y: -np.abs(_errors(s, y))),
        _from_errors(lambda s, y: _rivals(s, y) + truth(s, y)),
    ),
    *variants(
        "no-cancellation",
        "A safe example is its own rival, so its +1 and -1 land on one entry and should cancel. "
        "In your function one replaces the other. Do you assign where you should add?",
        _from_errors(lambda s, y: np.where(truth(s, y), -1, _rivals(s, y))),
        _from_errors(lambda s, y: np.where(_rivals(s, y), 1, -truth(s, y))),
    ),
    *variants(
        "scaled-by-loss",
        "You multiply each example's share by its loss. The hinge is a straight line, so its "
        "slope is the same however large the violation.",
        _from_errors(lambda s, y: _errors(s, y) * terms(s, y).max(axis=1, keepdims=True)),
        _from_errors(lambda s, y: _errors(s, y) * 2 * terms(s, y).max(axis=1, keepdims=True)),
    ),
    *variants(
        "delta-reversed",
        "The head start goes to the true class when you look for the rival. It belongs to the "
        "wrong classes.",
        _from_errors(lambda s, y: truth(s, (s + truth(s, y)).argmax(axis=1)) - truth(s, y)),
    ),
    *variants(
        "softmax-gradient",
        "This is the gradient of the softmax cross-entropy. The hinge has no probabilities: all "
        "the blame goes to one class.",
        _from_errors(lambda s, y: _softmax(s) - truth(s, y)),
    ),
    *variants(
        "bias-left-out",
        "Your scores leave out b, so you sometimes blame the wrong rival.",
        lambda X, y, W, b: reference.hinge_subgradient(X, y, W, 0 * b),
    ),
    *variants(
        "no-bias-gradient",
        "Your dW is right, but db is always 0. A bias is a weight whose feature is always 1.",
        _with_db(lambda s, y: np.zeros(s.shape[1])),
    ),
    *variants(
        "bias-one-sided",
        "Your dW is right, but db changes for only one of an example's two classes. The rival's "
        "bias and the true class's both have a slope.",
        _with_db(lambda s, y: floor(_errors(s, y)).sum(axis=0)),
        _with_db(lambda s, y: -floor(-_errors(s, y)).sum(axis=0)),
    ),
    *variants(
        "bias-axis",
        "Your dW is right, but db is added up over the classes, which always gives 0. Add over "
        "the examples only, to leave one entry for each class.",
        _with_db(lambda s, y: np.zeros(len(y))),
        _with_db(lambda s, y: 0.0),
    ),
    *variants(
        "repeated-rows-lost",
        "When several examples touch the same class, only the last one counts. With an array of "
        "indices, += writes to a repeated index just once: use a loop or a matrix product.",
        partial(_repeats_lost, skip_safe=False),
        partial(_repeats_lost, skip_safe=True),
    ),
    *variants(
        "overwritten",
        "Each example overwrites the rows that it touches. The examples' shares should add up.",
        _overwritten,
    ),
]
