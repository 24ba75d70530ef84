"""Checks on what a model is given, kept here so that the models show only their mathematics."""

from collections.abc import Iterable, Iterator
from math import inf, nan
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from coursekit.errors import CourseError

Matrix = Any  # (n, d): a NumPy array or a SciPy sparse matrix


def require_number(name: str, value: Any, *, zero_allowed: bool = False) -> None:
    number = float(value) if isinstance(value, Real) else nan
    if not (0 < number < inf or zero_allowed and number == 0):
        bound = "0 or more" if zero_allowed else "above 0"
        raise CourseError(f"{name} must be a number, {bound}. It is {value!r}.")


def require_count(name: str, value: Any) -> None:
    if not isinstance(value, Integral) or value < 1:
        raise CourseError(f"{name} must be a whole number, 1 or more. It is {value!r}.")


def require_range(name: str, value: Any) -> None:
    is_pair = isinstance(value, tuple | list) and len(value) == 2
    if not (is_pair and all(isinstance(n, Integral) for n in value) and 1 <= value[0] <= value[1]):
        raise CourseError(
            f"{name} must be a pair of whole numbers, the smaller first, such as (1, 2). "
            f"It is {value!r}."
        )


def require_choice(name: str, value: Any, *choices: Any) -> None:
    if value not in choices:
        raise CourseError(f"{name} must be {' or '.join(map(repr, choices))}. It is {value!r}.")


def texts(docs: Iterable[str]) -> Iterator[str]:
    """The documents one by one, each checked to be a string."""
    if isinstance(docs, str):
        raise CourseError("Expected a list of documents, not one string. Put it in a list: [text].")
    if not isinstance(docs, Iterable):
        raise CourseError(f"Expected a list of documents, not {type(docs).__name__}.")
    if getattr(docs, "ndim", 1) != 1:  # looping over a data frame would give its column names
        raise CourseError("Expected a list of documents, not a table. Pass its column of texts.")
    for position, doc in enumerate(docs):
        if not isinstance(doc, str):
            raise CourseError(
                f"Document {position} is not a string but {doc!r:.40}. Give each document as "
                'one string of raw text, and a missing one as "".'
            )
        yield doc


def features(model: Any, X: Matrix, *, fitting: bool = False) -> Matrix:
    """X as finite floats, sparse if it came sparse, and as wide as it was in training."""
    if not fitting:
        check_is_fitted(model, "classes_")
    try:
        return validate_data(model, X, reset=fitting, accept_sparse="csr", dtype=np.float64)
    except ValueError as error:
        advice = ""
        if "string to float" in str(error):
            raise CourseError(
                f"{type(model).__name__} takes numbers, not text. Turn the documents into "
                "counts first, with BagOfWords."
            ) from None
        if "is expecting" in str(error):
            advice = " Use transform on new documents, with the BagOfWords fitted for training."
        raise CourseError(f"{error}{advice}") from None


def labels(y: Any, n_examples: int) -> np.ndarray:
    """y as an (n,) array that holds the labels as they were given."""
    if y is None:
        raise CourseError("A classifier requires y to be passed, but the target y is None.")
    # NumPy would turn [1, "a"] into two strings, and a list of tuples into a table.
    if isinstance(y, (list, tuple)) and (
        any(isinstance(label, tuple) for label in y)
        or len({isinstance(label, str) for label in y}) > 1
    ):
        y = np.fromiter(y, dtype=object)
    try:
        y = column_or_1d(y, warn=True)
    except ValueError as error:
        raise CourseError(f"Give one label for each example: {error}") from None
    if len(y) != n_examples:
        raise CourseError(f"There are {n_examples:,} examples but {len(y):,} labels.")
    if any(is_missing(label) for label in set(y.tolist())):
        raise CourseError("A label is missing: y contains NaN or None. Leave those examples out.")
    return y


def is_missing(label: Any) -> bool:
    """Whether it is None, NaN, or pandas' NA, which is neither equal nor unequal to itself."""
    return label is None or str(label == label) != "True"


def number_classes(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted distinct labels, and each example's position among them."""
    if y.dtype.kind == "f" and not (np.isfinite(y) & (y == y.round())).all():
        raise CourseError(
            "The labels look like continuous measurements, not classes. If they are classes, "
            "such as ratings in half stars, give them as strings."
        )
    try:
        classes, numbers = np.unique(y, return_inverse=True)
    except TypeError:  # labels that have no order, or are of several types
        position = {label: k for k, label in enumerate(sorted(set(y), key=repr))}
        classes = np.fromiter(position, dtype=object)
        numbers = np.array([position[label] for label in y])
    if len(classes) < 2:
        raise CourseError(
            f"The training data has only one class, {classes.tolist()[0]!r}. A classifier needs "
            "examples of at least two."
        )
    return classes, numbers
