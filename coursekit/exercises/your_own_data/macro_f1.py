"""The known mistakes in lesson 09's measures. In the wrong functions, `c` is a confusion matrix."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from coursekit.exercises.building import variants
from coursekit.reference import confusion_matrix, macro_f1

Array = np.ndarray


def _counts_then(change: Callable[[Array], Any]) -> Callable[..., Any]:
    return lambda gold, predicted, k: change(confusion_matrix(gold, predicted, k))


def _classes_seen(seen: Callable[..., Any], gold: Array, predicted: Array, k: int) -> Array:
    classes = seen(gold, predicted)
    return confusion_matrix(gold, predicted, k)[np.ix_(classes, classes)]


def _ratio(top: Any, bottom: Any) -> Array:
    return top / np.where(bottom == 0, 1, bottom)


CONFUSION = [
    *variants(
        "axes-swapped",
        "Your rows are the predicted classes and your columns the true ones. Some books do that; "
        "which way round does the docstring have it?",
        _counts_then(np.transpose),
    ),
    *variants(
        "repeats-lost",
        "No cell of yours goes above 1. Assigning 1 does that, and so does one += with arrays as "
        "indices, which adds only once to a repeated cell. How can each document be counted?",
        _counts_then(lambda c: np.minimum(c, 1)),
    ),
    *variants(
        "shares",
        "You return shares, where counts of documents are wanted. Is any division needed?",
        _counts_then(lambda c: c / c.sum()),
        _counts_then(lambda c: _ratio(c, c.sum(axis=1, keepdims=True))),
        _counts_then(lambda c: _ratio(c, c.sum(axis=0))),
    ),
    *variants(
        "right-only",
        "You count only the right answers. Which cell does a wrong answer belong in?",
        _counts_then(lambda c: np.diag(np.diag(c))),
    ),
    *variants(
        "errors-only",
        "You count only the errors. Which cell does a right answer belong in?",
        _counts_then(lambda c: c - np.diag(np.diag(c))),
    ),
    *variants(
        "symmetric",
        "You count each error in both directions, but taking 0 for 1 is not taking 1 for 0. How "
        "many cells should one document touch?",
        _counts_then(lambda c: c + c.T),
        _counts_then(lambda c: c + c.T - np.diag(np.diag(c))),
    ),
    *variants(
        "shared-rows",
        "All your rows are the same. Multiplying a list that holds a list repeats that one list: "
        "are your rows separate objects?",
        _counts_then(lambda c: np.tile(c.sum(axis=0), (len(c), 1))),
    ),
    *variants(
        "all-pairs",
        "You pair every true class with every prediction, whichever document it was for. How can "
        "you go through the two arrays together?",
        _counts_then(lambda c: np.outer(c.sum(axis=1), c.sum(axis=0))),
    ),
    *variants(
        "classes-from-one",
        "Every count lands one row and one column too early, and class 0 wraps round to the end. "
        "Where does the numbering of the classes start?",
        _counts_then(lambda c: np.roll(c, -1, axis=(0, 1))),
    ),
    *variants(
        "starts-at-one",
        "Every cell is 1 too high. What should a cell hold before any document is counted?",
        _counts_then(lambda c: c + 1),
    ),
    *variants(
        "documents-missed",
        "You do not count all the documents. Where does your loop start and stop, and is your "
        "return inside it?",
        lambda gold, predicted, k: confusion_matrix(gold[:1], predicted[:1], k),
        lambda gold, predicted, k: confusion_matrix(gold[1:], predicted[1:], k),
        lambda gold, predicted, k: confusion_matrix(gold[:-1], predicted[:-1], k),
        lambda gold, predicted, k: confusion_matrix(gold[:k], predicted[:k], k),
    ),
    *variants(
        "size-from-data",
        "You take the classes from the data, so one that does not occur loses its row and column. "
        "Which argument says how many there are?",
        partial(_classes_seen, np.union1d),
        partial(_classes_seen, lambda gold, _: np.unique(gold)),
        lambda gold, predicted, _: confusion_matrix(gold, predicted, max(*gold, *predicted) + 1),
        lambda gold, predicted, _: confusion_matrix(gold, predicted, max(gold) + 1),
        lambda gold, predicted, _: confusion_matrix(gold, predicted, len(set(gold))),
    ),
]


def _precisions(c: Array) -> Array:
    return _ratio(np.diag(c), c.sum(axis=0))


def _recalls(c: Array) -> Array:
    return _precisions(c.T)


def _harmonic(p: Any, r: Any) -> Array:
    return _ratio(2 * p * r, p + r)


def _f1s(c: Array) -> Array:
    return _harmonic(_precisions(c), _recalls(c))


def _mean_over(kept: Callable[[Array], Array]) -> Callable[[Array], float]:
    return lambda c: _f1s(c)[kept(c) > 0].mean() if kept(c).any() else 0.0


MACRO = [
    *variants(
        "micro-average",
        "Your answer is the accuracy, which is also what pooling the classes' counts into one F1 "
        "gives. Large classes then drown small ones. When should the classes be combined?",
        lambda c: np.trace(c) / c.sum(),
    ),
    *variants(
        "f1-of-means",
        "You average the precisions and the recalls, and make one F1 from the two means. That is "
        "another number. Which comes first, the F1 or the mean?",
        lambda c: _harmonic(_precisions(c).mean(), _recalls(c).mean()),
    ),
    *variants(
        "weighted",
        "You weight each class by its size, so a rare class hardly counts. What weight does a "
        "plain mean give each?",
        lambda c: np.average(_f1s(c), weights=c.sum(axis=1)),
        lambda c: np.average(_f1s(c), weights=c.sum(axis=0)),
    ),
    *variants(
        "one-axis",
        "Your answer is the mean recall or the mean precision alone, as if both had the same "
        "denominator. Which of them needs the row's sum, and which the column's?",
        lambda c: _recalls(c).mean(),
        lambda c: _precisions(c).mean(),
    ),
    *variants(
        "not-harmonic",
        "You combine precision and recall by another kind of mean. Which kind is F1?",
        lambda c: (_precisions(c) + _recalls(c)).mean() / 2,
        lambda c: np.sqrt(_precisions(c) * _recalls(c)).mean(),
    ),
    *variants(
        "factor-two",
        "Your answer is half of what it should be. What should F1 be when precision and recall "
        "are both 1?",
        lambda c: macro_f1(c) / 2,
    ),
    *variants(
        "not-averaged",
        "You find each class's F1, but do not take their mean. What one number is wanted?",
        _f1s,
        lambda c: _f1s(c).sum(),
    ),
    *variants(
        "one-class-only",
        "Only one class's F1 reaches your answer. Does your loop stop early, or overwrite what it "
        "has found?",
        lambda c: _f1s(c)[0],
        lambda c: _f1s(c)[1],
        lambda c: _f1s(c)[-1],
        lambda c: _f1s(c)[0] / len(c),
        lambda c: _f1s(c)[-1] / len(c),
    ),
    *variants(
        "wrong-divisor",
        "You add up the right F1 scores and divide by the wrong number. How many scores are there?",
        lambda c: _f1s(c).sum() / c.sum(),
        lambda c: _f1s(c).sum() / c.size,
        lambda c: _f1s(c).sum() / (len(c) - 1),
        lambda c: _f1s(c).sum() / 2,
    ),
    *variants(
        "right-answers-as-errors",
        "Your denominators count the right answers once too often. A row's sum and a column's sum "
        "each include the diagonal entry: is all of either sum errors?",
        lambda c: _ratio(2 * np.diag(c), 2 * np.diag(c) + c.sum(axis=0) + c.sum(axis=1)).mean(),
    ),
    *variants(
        "jaccard",
        "You divide the right answers by the right answers plus both kinds of error. That is "
        "another measure. How many times do the right answers count in F1?",
        lambda c: _ratio(np.diag(c), c.sum(axis=0) + c.sum(axis=1) - np.diag(c)).mean(),
    ),
    *variants(
        "brackets",
        "You divide by only one of precision and recall, and then add the other. What does the "
        "denominator of F1 need around it?",
        lambda c: (3 * _recalls(c)).mean(),
        lambda c: (3 * _precisions(c)).mean(),
    ),
    *variants(
        "class-skipped",
        "You leave out of the mean a class whose F1 would divide by zero, which rewards a model "
        "for ignoring it. What is that class's F1, by the docstring?",
        _mean_over(np.diag),
        _mean_over(lambda c: c.sum(axis=0)),
        _mean_over(lambda c: c.sum(axis=1)),
        _mean_over(lambda c: c.sum(axis=0) * c.sum(axis=1)),
        _mean_over(lambda c: c.sum(axis=0) + c.sum(axis=1)),
    ),
]
