"""Handing a right answer's results to the lesson in the reference's types.

A check accepts a list for an array and a Fraction for a float, so the cells after it must too.
"""

import pickle
from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from coursekit.checking.declaring.cases import cases_of
from coursekit.checking.declaring.exercise import Exercise
from coursekit.checking.reporting.failing_case import parameter_names


def conforming(function: Callable[..., Any], exercise: Exercise) -> Callable[..., Any]:
    model = exercise.reference(*pickle.loads(cases_of(exercise)[0].call))
    names = parameter_names(exercise)

    @wraps(function)
    def answer(*arguments: Any, **named: Any) -> Any:
        # By position, as the check calls it: the student may have renamed the parameters.
        ordered = [named[name] for name in names[len(arguments) :]]
        return _like(model, function(*arguments, *ordered))

    return answer


def _like(model: Any, value: Any) -> Any:
    if isinstance(model, np.ndarray | np.number):
        array = np.asarray(value, dtype=float)
        if model.dtype.kind in "iu" and (array == array.round()).all():
            array = array.astype(int)
        return array if array.ndim else array[()]
    if isinstance(model, int | float):
        return int(value) if isinstance(model, int) and value == int(value) else float(value)
    if isinstance(model, tuple):
        return tuple(map(_like, model, value))
    if isinstance(model, dict) and model:
        first = next(iter(model.values()))
        items = {key: _like(model.get(key, first), item) for key, item in value.items()}
        return Counter(items) if isinstance(model, Counter) else items
    if isinstance(model, list) and model:
        return list(value) if isinstance(model[0], str) else [_like(model[0], x) for x in value]
    return str(value) if isinstance(value, str) else value
