"""The known mistakes in lesson 08's one-vs-all and output codes. `k` is the number of classes."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from coursekit.exercises.building import variants
from coursekit.reference import one_vs_all_targets

Array = np.ndarray


def last_argmax(merits: Array) -> Array:
    return merits.shape[1] - 1 - merits[:, ::-1].argmax(axis=1)


def _distances(bits: Array, code: Array) -> Array:
    return (bits[:, None] != code).sum(axis=2)


def _exact_or(bits: Array, code: Array, otherwise: int | None) -> list[int | None]:
    return [row.argmin() if row.min() == 0 else otherwise for row in _distances(bits, code)]


def _apart(pairs: Iterable[tuple[Array, Array]]) -> list[int]:
    return [int((first != second).sum()) for first, second in pairs]


def _with_distance(distance_of: Callable[[Array], Any]) -> Callable[[Array], Any]:
    return lambda code: (distance_of(code), (distance_of(code) - 1) // 2)


def _from_distance(answer_of: Callable[[int], Any]) -> Callable[[Array], Any]:
    return lambda code: answer_of(min(_apart(combinations(code, 2))))


TIE_RULE = "A tie goes to the highest class in your function, and should go to the lowest."
WRONG_AXIS = (
    "You pick the best example for each class, along the wrong axis. Each example needs its class."
)

TARGETS = [
    *variants(
        "zero-one",
        "The other classes get 0, as in a one-hot row. These classifiers want -1 for a no.",
        lambda y, k: np.eye(k)[y],
    ),
    *variants(
        "minus-one-zero",
        "Your two values are 0 and -1. An example's own class should get +1.",
        lambda y, k: np.eye(k)[y] - 1,
    ),
    *variants(
        "signs-swapped",
        "An example's own class gets -1 and the others +1. It should be the other way round.",
        lambda y, k: -one_vs_all_targets(y, k),
    ),
    *variants(
        "row-per-class",
        "Your result has a row for each class. Each example gets a row, and each class a column.",
        lambda y, k: one_vs_all_targets(y, k).T,
    ),
    *variants(
        "classes-from-one",
        "Your +1 is one column too far left, as if classes were numbered from 1. They start at 0.",
        lambda y, k: one_vs_all_targets((y - 1) % k, k),
        lambda y, k: one_vs_all_targets(y - 1, k),
    ),
    *variants(
        "whole-columns",
        "Every row gets +1 for every class that occurs. Either you set whole columns, or all the "
        "rows are one and the same list. Each row should have one +1 of its own.",
        lambda y, k: np.tile(one_vs_all_targets(y, k).max(axis=0), (len(y), 1)),
    ),
    *variants(
        "classes-from-labels",
        "You work out the classes from y, so a class that does not occur may lose its column. "
        "n_classes says how many columns there are.",
        lambda y, k: one_vs_all_targets(y, y.max() + 1),
        lambda y, k: one_vs_all_targets(y, k)[:, np.unique(y)],
        lambda y, k: one_vs_all_targets(y, len(set(y))),
        lambda y, k: 2 * np.eye(len(set(y)))[y] - 1,
    ),
]

PREDICT = [
    *variants(
        "hard-decisions",
        "You reduce the scores to yes and no, and then cannot tell a firm yes from a faint one. "
        "Compare the scores themselves.",
        lambda s: (s > 0).argmax(axis=1),
        lambda s: (s >= 0).argmax(axis=1),
        lambda s: np.sign(s).argmax(axis=1),
        lambda s: last_argmax(s > 0),
        lambda s: last_argmax(s > 0) * (s > 0).any(axis=1),
        lambda s: np.where((s > 0).any(axis=1), (s > 0).argmax(axis=1), s.argmax(axis=1)),
    ),
    *variants(
        "needs-a-yes",
        "When no score is above 0 you give up, as if the best score so far started at 0. The "
        "least firm no should win.",
        lambda s: np.maximum(s, 0).argmax(axis=1),
        lambda s: np.where(s.max(axis=1) > 0, s.argmax(axis=1), -1),
        lambda s: [row.argmax() if row.max() > 0 else None for row in s],
    ),
    *variants(
        "absolute-value",
        "You pick the score farthest from 0. A large negative score is a firm no.",
        lambda s: np.abs(s).argmax(axis=1),
    ),
    *variants(
        "lowest-score",
        "You pick the lowest score. The higher the score, the more the class is favoured.",
        lambda s: s.argmin(axis=1),
    ),
    *variants(
        "value-for-class",
        "You return the highest score. The class is the position of that score.",
        lambda s: s.max(axis=1),
    ),
    *variants("wrong-axis", WRONG_AXIS, lambda s: s.argmax(axis=0)),
    *variants(
        "no-axis",
        "You find one position in the whole array. Each row needs a class of its own.",
        lambda s: s.argmax(),
    ),
    *variants("tie-rule", TIE_RULE, last_argmax),
]

DECODE = [
    *variants(
        "farthest",
        "You choose the farthest codeword. A distance should be as small as possible, and a count "
        "of agreements or a dot product as large as possible.",
        lambda bits, code: _distances(bits, code).argmax(axis=1),
    ),
    *variants(
        "exact-only",
        "You find a class only when the bits equal its codeword. The point of the code is to "
        "survive wrong bits: which codeword is nearest?",
        *[partial(_exact_or, otherwise=otherwise) for otherwise in (0, -1, None)],
        lambda bits, code: np.nonzero(_distances(bits, code) == 0)[1],
    ),
    *variants(
        "differences-cancel",
        "You add up signed differences, so a +1 for a -1 cancels a -1 for a +1. Count the "
        "positions that differ.",
        lambda bits, code: (bits[:, None] - code).sum(axis=2).argmin(axis=1),
        lambda bits, code: (code - bits[:, None]).sum(axis=2).argmin(axis=1),
        lambda bits, code: np.abs((bits[:, None] - code).sum(axis=2)).argmin(axis=1),
    ),
    *variants(
        "only-ones",
        "You count only the positions where both have +1. Two -1s agree just as well.",
        lambda bits, code: (1 * (bits > 0) @ (code > 0).T).argmax(axis=1),
    ),
    *variants(
        "absolute-value",
        "You take the size of the dot product, so the exact opposite of a codeword looks like a "
        "perfect match. Its sign matters.",
        lambda bits, code: np.abs(bits @ code.T).argmax(axis=1),
    ),
    *variants(
        "distance-returned",
        "You return distances. The answer is the class at the smallest distance.",
        _distances,
        lambda bits, code: _distances(bits, code).min(axis=1),
    ),
    *variants(
        "codeword-returned",
        "You return the nearest codeword itself. The class is its row number.",
        lambda bits, code: code[_distances(bits, code).argmin(axis=1)],
    ),
    *variants("wrong-axis", WRONG_AXIS, lambda bits, code: _distances(bits, code).argmin(axis=0)),
    *variants("tie-rule", TIE_RULE, lambda bits, code: last_argmax(-_distances(bits, code))),
]

DISTANCE = [
    *variants(
        "half-the-distance",
        "Your distance is right, but you promise to correct half of it. At distance 4, two flips "
        "can land exactly between two codewords. Is that strictly nearer to the right one?",
        _from_distance(lambda d: (d, d // 2)),
        _from_distance(lambda d: (d, d / 2)),
    ),
    *variants(
        "detected-not-corrected",
        "Your distance d is right, but d - 1 is how many wrong bits can be noticed. To correct "
        "them, the result must still be nearest to the codeword that it came from.",
        _from_distance(lambda d: (d, d - 1)),
    ),
    *variants(
        "not-rounded-down",
        "Your distance is right, but the number of bits corrected is not rounded down. Half a "
        "bit cannot be flipped.",
        _from_distance(lambda d: (d, (d - 1) / 2)),
        _from_distance(lambda d: (d, round((d - 1) / 2))),
    ),
    *variants(
        "one-too-few",
        "Your distance is right, but you promise too little when it is odd. At distance 3, one "
        "flip leaves you 1 from your own codeword and at least 2 from any other.",
        _from_distance(lambda d: (d, d // 2 - 1)),
        _from_distance(lambda d: (d, max(0, d // 2 - 1))),
    ),
    *variants(
        "distance-only",
        "You return the distance alone. The pair also holds the number of bits corrected.",
        _from_distance(lambda d: d),
    ),
    *variants(
        "distance-zero",
        "Your distance is always 0. Either each codeword is compared with itself too, or the "
        "smallest distance so far starts at 0.",
        lambda code: (0, -1),
        lambda code: (0, 0),
    ),
    *variants(
        "farthest-pair",
        "You take the largest distance between two codewords. The closest pair is confused first.",
        _with_distance(lambda code: max(_apart(combinations(code, 2)))),
    ),
    *variants(
        "some-pairs",
        "You compare only some pairs of rows. The closest two can be any two.",
        _with_distance(lambda code: min(_apart(pairwise(code)))),
        _with_distance(lambda code: min(_apart((code[0], row) for row in code[1:]))),
        _with_distance(lambda code: _apart(pairwise(code))[0]),
        _with_distance(lambda code: _apart(pairwise(code))[-1]),
    ),
    *variants(
        "differences-doubled",
        "Each differing position counts 2 in your distance, since +1 and -1 are 2 apart. The "
        "Hamming distance counts positions.",
        _with_distance(lambda code: 2 * min(_apart(combinations(code, 2)))),
    ),
    *variants(
        "counts-agreements",
        "You count the positions where two codewords agree. A distance counts where they differ.",
        _with_distance(lambda code: code.shape[1] - max(_apart(combinations(code, 2)))),
    ),
    *variants(
        "columns-compared",
        "You compare the columns, which are the classifiers. The codewords are the rows.",
        _with_distance(lambda code: min(_apart(combinations(code.T, 2)))),
    ),
]
