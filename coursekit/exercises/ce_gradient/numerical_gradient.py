"""The known mistakes in lesson 05's numerical gradient."""

from collections.abc import Callable
from typing import Any

import numpy as np

from coursekit.exercises.building import variants
from coursekit.reference import numerical_gradient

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
