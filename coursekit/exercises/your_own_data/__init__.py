"""The exercises of lesson 09."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import Exercise, Kind, Lesson
from coursekit.checking.declaring.exercise import Arguments
from coursekit.exercises.building import arrays
from coursekit.exercises.kinds import one_example
from coursekit.exercises.your_own_data_bootstrap_mistakes import BOOTSTRAP
from coursekit.exercises.your_own_data_mistakes import CONFUSION, MACRO
from coursekit.exercises.your_own_data_split_mistakes import FOLDS, STRATIFIED


def _labels_case(rng: RandomState, size: int) -> Arguments:
    every = int(rng.randint(2, 3 + min(size // 2, 2)))
    names = rng.permutation(["pos", "neg", "mixed"])[: 2 if size < 3 else 3].tolist()
    labels = [name for name in names for _ in range(every + rng.randint(1 + size))]
    return rng.permutation(labels).tolist(), every


def _folds_case(rng: RandomState, size: int) -> Arguments:
    k = int(rng.randint(2, 3 + size))
    return k + int(rng.randint(1, 2 + size * size)), k


def _predictions_case(rng: RandomState, size: int) -> Arguments:
    n_classes = int(rng.randint(2, 3 + size // 2))
    gold = np.append(np.arange(n_classes), rng.randint(n_classes, size=1 + rng.randint(2 * size)))
    predicted = np.append(np.arange(n_classes), rng.randint(n_classes, size=len(gold) - n_classes))
    return rng.permutation(gold), rng.permutation(predicted), n_classes


def _confusion_case(rng: RandomState, size: int) -> Arguments:
    n_classes = rng.randint(2, 3 + size // 2)
    errors = rng.randint(2 + size, size=(n_classes, n_classes))
    return (errors + np.diag(rng.randint(1, 2 + 2 * size, n_classes)),)


def _bootstrap_case(rng: RandomState, size: int) -> Arguments:
    n = 4 if size < 3 else rng.choice([4, 8, 8, size, size + 4])
    while True:
        right_a, right_b = (rng.rand(2, n) < [[0.7], [0.5]]).astype(int)
        if 0 < right_a.sum() - right_b.sum() <= n // 2:  # so that twice the lead can be reached
            return right_a, right_b, rng.randint(n, size=(rng.randint(2, 3 + 3 * size), n))


def _rounding_can_matter(right_a: np.ndarray, right_b: np.ndarray, resamples: np.ndarray) -> bool:
    gains = right_a - right_b
    exact_fractions = len(gains).bit_count() == 1  # dividing by a power of 2 never rounds
    return not exact_fractions and 2 * gains.sum() in gains[resamples].sum(axis=1)


def _not_a_partition(answer: Any, labels: list[str], every: int) -> str | None:
    train, held_out = answer
    if both := [position for position in held_out if position in train]:
        return f"{both[0]!r} is in both of your lists." if isinstance(both[0], int) else None
    if (total := len(train) + len(held_out)) != len(labels):
        return f"Your two lists hold {total} items, and there are {len(labels)} documents."
    return None


def _wrong_total(answer: Any, gold: np.ndarray, *_: Any) -> str | None:
    total = np.sum(answer)
    if np.isclose(total, len(gold)):
        return None
    return f"Your counts add up to {total:.3g}, and there are {len(gold)} documents."


def _out_of_range(answer: float, *_: Any) -> str | None:
    return f"Your answer is {answer:.3g}, outside 0 to 1." if answer < 0 or answer > 1 else None


STRATIFIED_SPLIT = Exercise(
    reference.stratified_split,
    points=2,
    examples={
        "two classes": (["a", "b", "b", "a", "a"], 2),
        "one in three": (["b", "a", "b", "b", "a", "b", "a", "b", "b", "b"], 3),
        "one in five": (["ham"] * 8 + ["spam"] * 5 + ["ham"] * 3, 5),
        "a small class": (["a", "b", "a", "a", "b"], 3),
        "a class of one": (["b", "a", "b"], 2),
        "nothing held out": (["a", "b"], 2),
        "one class": (["a", "a", "a", "a", "a"], 2),
    },
    generate=_labels_case,
    hints=[
        "Go through the labels once, with enumerate. What must you remember about each class?",
        "Keep a dict of how many documents of each class you have met, the current one included. "
        "The remainder of that count, divided by every, says which list the position joins.",
    ],
    why="Each class has a count of its own, so each gives up the same share. One pass in order "
    "leaves both lists sorted, and puts every position in exactly one of them.",
    mistakes=STRATIFIED,
    kinds=[
        Kind(
            "small-class",
            "classes with fewer than `every` documents",
            lambda labels, every: min(Counter(labels).values()) < every,
            "Such a class gives up nothing, and all of its documents are for training.",
        ),
        Kind("one-class", "labels of one class", lambda labels, _: len(set(labels)) == 1),
    ],
    symptom=_not_a_partition,
)

CROSS_VALIDATION_FOLDS = Exercise(
    reference.cross_validation_folds,
    points=2,
    examples={"two folds": (3, 2), "equal folds": (6, 3), "leave one out": (3, 3)},
    generate=_folds_case,
    hints=[
        "Deal 7 positions into 3 folds on paper. What do the positions in one fold have in common?",
        "A position's fold is its remainder when divided by k. For each fold, gather the positions "
        "that have its remainder, and those that do not.",
    ],
    why="Dealing by remainder puts every position in exactly one fold, and the folds' sizes differ "
    "by one at most, whether or not k divides n.",
    mistakes=FOLDS,
    kinds=[
        Kind(
            "leave-one-out",
            "as many folds as positions",
            lambda n, k: n == k,
            "Each fold is then still a list, of one position.",
        ),
        Kind(
            "uneven-folds",
            "an n that is not a multiple of k",
            lambda n, k: n % k > 0,
            "The first folds get one position more than the others, and none is left over.",
            edge=False,
        ),
    ],
)

CONFUSION_MATRIX = Exercise(
    reference.confusion_matrix,
    points=2,
    examples={
        "two classes": (*arrays([0, 0, 0, 1], [0, 1, 1, 1]), 2),
        "three classes": (*arrays([2, 0, 1, 2, 2], [0, 1, 1, 2, 0]), 3),
        "all right": (*arrays([1, 0, 1], [1, 0, 1]), 2),
        "never predicted": (*arrays([0, 1, 2, 2], [0, 0, 1, 1]), 3),
        "never true": (*arrays([0, 1, 1], [2, 1, 0]), 3),
        "the last class is absent": (*arrays([0, 1, 1], [0, 0, 1]), 3),
        "the first class is absent": (*arrays([2, 1, 1], [2, 2, 1]), 3),
        "one example": (*arrays([1], [0]), 2),
    },
    generate=_predictions_case,
    hints=[
        "Start from a square array of zeros. Each document adds 1 to exactly one cell: which?",
        "Loop over the true and the predicted classes together, with zip. The first picks the row "
        "and the second the column.",
    ],
    why="Classes are numbered from 0, so a document's two classes are the address of its cell. A "
    "loop counts every repeat, which one += with arrays as indices would not.",
    mistakes=CONFUSION,
    kinds=[
        one_example(),
        Kind(
            "absent-class",
            "a class that is never true or never predicted",
            lambda gold, predicted, k: min(len(set(gold)), len(set(predicted))) < k,
            "It keeps its row and its column. Which argument says how many classes there are?",
        ),
        Kind("three-classes", "three or more classes", lambda *args: args[2] > 2, edge=False),
    ],
    symptom=_wrong_total,
)

MACRO_F1 = Exercise(
    reference.macro_f1,
    points=2,
    examples={
        "two classes": arrays([[3, 0], [2, 1]]),
        "three classes": arrays([[4, 1, 0], [2, 1, 1], [0, 3, 2]]),
        "perfect": arrays([[2, 0], [0, 1]]),
        "a class is never predicted": arrays([[3, 0], [1, 0]]),
        "a class never occurs": arrays([[3, 1], [0, 0]]),
        "a class is absent altogether": arrays([[3, 0, 0], [0, 0, 0], [2, 0, 1]]),
        "a class is never right": arrays([[2, 1], [3, 0]]),
        "never right": arrays([[0, 1], [2, 0]]),
    },
    generate=_confusion_case,
    hints=[
        "Take one class. Its right answers are on the diagonal. What does its row add up to, and "
        "what does its column?",
        "Precision divides the right answers by the column's sum, and recall by the row's. Make "
        "one F1 from each class's pair, and only then take the mean.",
        "Every division by zero happens in a class whose diagonal entry is 0. Give such a class "
        "an F1 of 0 before you divide anything.",
    ],
    why="With P = right / predicted and R = right / true, 2PR / (P + R) is 2 * right / (true + "
    "predicted). That denominator is 0 only when the numerator is, so raising it to 1 gives 0.",
    mistakes=MACRO,
    kinds=[
        Kind(
            "zero-f1",
            "a class with no right answer",
            lambda confusion: not np.diag(confusion).all(),
            "Its F1 is 0, where the formulas would divide 0 by 0, and it still counts in the mean.",
        ),
        Kind("three-classes", "three or more classes", lambda table: len(table) > 2, edge=False),
    ],
    symptom=_out_of_range,
)

PAIRED_BOOTSTRAP = Exercise(
    reference.paired_bootstrap,
    points=3,
    examples={
        "a lead of 1": arrays([1, 1, 0], [0, 1, 0], [[0, 0, 2], [1, 2, 1], [2, 0, 1], [0, 2, 2]]),
        "more than twice": arrays([1, 1, 0], [0, 0, 1], [[0, 1, 1], [2, 2, 2], [0, 2, 1]]),
        "a lead of 2": arrays(
            [1, 1, 1, 0, 1], [0, 0, 1, 0, 1], [[0, 1, 0, 1, 2], [0, 1, 1, 3, 4], [2, 3, 4, 4, 2]]
        ),
        # In floating point, 3/5 - 1/5 falls short of 2 * (4/5 - 3/5).
        "exactly twice": arrays(
            [1, 1, 1, 1, 0], [0, 1, 1, 1, 0], [[0, 0, 1, 4, 4], [1, 2, 3, 4, 4]]
        ),
        "no lead": arrays([1, 0, 1], [0, 1, 1], [[0, 0, 2], [1, 1, 0], [2, 2, 2], [0, 1, 2]]),
        "the same answers": arrays([1, 0], [1, 0], [[0, 0], [1, 0]]),
        "B leads": arrays([0, 1, 0], [1, 1, 0], [[0, 0, 0], [0, 0, 1], [1, 2, 2], [0, 1, 2]]),
        "one resample": arrays([1, 1, 0], [0, 1, 0], [[0, 0, 2]]),
        "one example": arrays([1], [0], [[0], [0]]),
    },
    generate=_bootstrap_case,
    hints=[
        "First find A's lead on the whole test set, as a whole number. Then take one row of "
        "resamples: indexing an array with it picks those documents, repeats included.",
        "Use the same row for both models, and find A's lead on it. Count the rows on which that "
        "reaches twice the first lead, and divide by the number of rows.",
    ],
    why="A document gains A a lead of 1, 0 or -1. Resampling those gains keeps each pair of "
    "answers together, and sums of whole numbers make the comparison exact.",
    mistakes=BOOTSTRAP,
    kinds=[
        one_example(),
        Kind(
            "one-resample",
            "a single resample",
            lambda *args: len(args[2]) == 1,
            "resamples is then still a table, with one row.",
        ),
        Kind(
            "no-lead",
            "test sets on which A does not lead",
            lambda right_a, right_b, _: right_a.sum() <= right_b.sum(),
            "The lead keeps its sign, and the same rule applies when it is zero or negative.",
        ),
        Kind(
            "rounding",
            "leads of exactly twice that rounding can lose",
            _rounding_can_matter,
            "Accuracies are rounded fractions, so equal leads can differ in their last digit. "
            "Numbers of right answers are exact.",
        ),
    ],
    symptom=_out_of_range,
)

LESSON = Lesson(
    "09_your_own_data",
    "Your own data",
    [STRATIFIED_SPLIT, CONFUSION_MATRIX, MACRO_F1, CROSS_VALIDATION_FOLDS, PAIRED_BOOTSTRAP],
)
