"""The exercises of lesson 08."""

from collections.abc import Callable
from math import comb
from typing import Any

import numpy as np
from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import Exercise, Kind, Lesson
from coursekit.checking.declaring.exercise import Arguments
from coursekit.exercises import reductions_mistakes as mistakes
from coursekit.exercises import reductions_pairwise_mistakes as pairwise
from coursekit.exercises.kinds import integers, one_example


def _tied(merits: np.ndarray) -> bool:
    """Whether some row's maximum occurs twice."""
    return bool((merits == merits.max(axis=1, keepdims=True)).sum() > len(merits))


def _untied_rows(
    n: int, draw: Callable[[], np.ndarray], merits: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    """n drawn rows, each with one clear winner. Ties are among the examples."""
    rows: list[np.ndarray] = []
    while len(rows) < n:
        row = draw()
        if not _tied(merits(row[None])):
            rows.append(row)
    return np.array(rows)


def _margins(rng: RandomState, *shape: int) -> np.ndarray:
    return rng.choice([0.5, 0.5, 1, 1.5, 2, 4], shape) * rng.choice([-1, 1], shape)


def _code(rng: RandomState, n_classes: int, length: int) -> np.ndarray:
    """Codewords that all differ."""
    numbers = rng.choice(2**length, n_classes, replace=False)
    return np.where(numbers[:, None] >> np.arange(length) & 1, 1, -1)


def _signs(*words: str) -> np.ndarray:
    return np.array([[1 if sign == "+" else -1 for sign in word] for word in words])


def _labels_case(rng: RandomState, size: int) -> Arguments:
    n_classes = rng.randint(2, 4 + size // 3)
    extra = rng.randint(n_classes, size=rng.randint(size + 1))
    return rng.permutation(np.append(np.arange(n_classes), extra)), n_classes


def _scores_case(rng: RandomState, size: int) -> Arguments:
    n_classes = rng.randint(2, 4 + size // 3)
    values = np.arange(-8, 6) / (2 if size < 3 else 4)
    return (np.array([rng.choice(values, n_classes, replace=False) for _ in range(size + 1)]),)


def _vote_case(rng: RandomState, size: int) -> Arguments:
    n_classes = 3 + size // 3
    rows = _untied_rows(
        rng.randint(2, size + 3),
        lambda: _margins(rng, comb(n_classes, 2)),
        lambda margins: pairwise.count_votes(margins > 0, margins <= 0, n_classes),
    )
    return rows, n_classes


def _tournament_case(rng: RandomState, size: int) -> Arguments:
    n_classes = 3 if size == 1 else size + rng.randint(2)
    return _margins(rng, rng.randint(2, 6), comb(n_classes, 2)), n_classes


def _decode_case(rng: RandomState, size: int) -> Arguments:
    length = size + rng.randint(2, 4)
    code = _code(rng, rng.randint(2, 4 + size // 3), length)
    bits = _untied_rows(size + 1, lambda: rng.choice([-1, 1], length), lambda row: row @ code.T)
    return bits, code


def _code_case(rng: RandomState, size: int) -> Arguments:
    return (_code(rng, rng.randint(2, 4 + size // 3), 2 * size + rng.randint(1, 3)),)


def _impossible_class(answer: Any, _: np.ndarray, n_classes: int) -> str | None:
    if np.ndim(answer) != 1 or set(answer) <= set(range(n_classes)):
        return None
    return f"Your result holds something that is not a class from 0 to {n_classes - 1}."


def _ties(merits: Callable[..., np.ndarray]) -> Kind:
    advice = "When several classes are equally good, the lowest one wins."
    return Kind("ties", "ties", lambda *args: _tied(merits(*args)), advice)


PAIRWISE_KINDS = [
    Kind(
        "zero-margin",
        "a margin of exactly 0",
        lambda margins, _: (margins == 0).any(),
        "0 is not positive, so it counts for the pair's second class.",
    ),
    integers(0),
    one_example(),
    Kind(
        "four-classes",
        "four or more classes",
        lambda _, n_classes: n_classes > 3,
        "Three classes make three pairs, but four make six. Write out their order, and follow "
        "your code through it.",
        edge=False,
    ),
]
PAIRWISE_EXAMPLES = {
    "each class wins once": (np.array([[1, 0.5, 1], [-1, 2, 0.5], [4, -0.5, -0.5]]), 3),
    "two classes": (np.array([[0.5], [-2]]), 2),
    "a faint margin": (np.array([[0.001], [-0.001]]), 2),
    "a margin of zero": (np.array([[0.0], [1.0]]), 2),
    "zeros among three classes": (np.array([[0, 1, 0.5], [1, 0, 0], [0, -1, 1]]), 3),
    "a circle": (np.array([[1, -2, 0.5], [-1, 2, -0.5]]), 3),
    "one example": (np.array([[-1, 2, 0.5]]), 3),
    "integers": (np.array([[-1, 2, 3], [1, -1, -2]]), 3),
}

ONE_VS_ALL_TARGETS = Exercise(
    reference.one_vs_all_targets,
    points=2,
    examples={
        "three classes": (np.array([2, 0, 1]), 3),
        "a repeated class": (np.array([1, 0, 1]), 2),
        "the last class is absent": (np.array([1, 0]), 3),
        "a middle class is absent": (np.array([2, 0]), 3),
        "one example": (np.array([1]), 2),
    },
    generate=_labels_case,
    hints=[
        "Read the result by rows: how many entries of one example's row are +1, and where?",
        "Start with an (n, n_classes) array that is -1 everywhere, and change one entry a row.",
    ],
    why="Comparing a column of labels with a row of class numbers asks every example every "
    "classifier's question at once.",
    mistakes=mistakes.TARGETS,
    kinds=[
        Kind(
            "absent-class",
            "labels among which some class does not occur",
            lambda y, n_classes: len(set(y)) < n_classes,
            "Every class from 0 to n_classes - 1 has a column, even if it is all -1.",
        ),
        one_example(),
    ],
)

ONE_VS_ALL_PREDICT = Exercise(
    reference.one_vs_all_predict,
    points=1,
    examples={
        "two say yes, and none": (np.array([[0.5, 2, -1], [-3, -2, -0.5]]),),
        "one says yes": (np.array([[-2, 0.5], [1, -3]]),),
        "very sure": (np.array([[40.0, 50.0], [-900.0, -800.0]]),),
        "ties": (np.array([[-1, 2, 2], [-0.5, -1, -0.5]]),),
        "one example": (np.array([[-1, 0.5, -2]]),),
        "integers": (np.array([[1, 3, -4], [-3, -2, -1]]),),
    },
    generate=_scores_case,
    hints=[
        "Do not turn the scores into yes and no. Their sizes are what settles a dispute.",
        "You need the position of the largest entry in each row. Which axis runs along a row?",
    ],
    why="The highest score is the firmest yes, or else the weakest no. np.argmax returns the "
    "first of equal maxima, which is the lowest class.",
    mistakes=mistakes.PREDICT,
    kinds=[_ties(lambda scores: scores), integers(0), one_example()],
)

ALL_VS_ALL_VOTE = Exercise(
    reference.all_vs_all_vote,
    points=3,
    examples={
        **PAIRWISE_EXAMPLES,
        "two tie, and neither is class 0": (
            np.array([[-1, -1, 0.5, -2, 1, -0.5], [-1, -1, 0.5, 0.5, -1, 4]]),
            4,
        ),
    },
    generate=_vote_case,
    hints=[
        "Keep a tally with a row for each example and a column for each class.",
        "enumerate(combinations(range(n_classes), 2)) gives each column's number with its pair. "
        "The sign of the margin says which of the two gets a vote.",
        "A vote is worth 1 whatever the margin's size. At the end, take each row's argmax.",
    ],
    why="Each column is one contest, and gives every example exactly one vote. np.argmax returns "
    "the first of equal tallies, which is the lowest class.",
    mistakes=pairwise.VOTE,
    kinds=[
        _ties(lambda margins, k: pairwise.count_votes(margins > 0, margins <= 0, k)),
        *PAIRWISE_KINDS,
    ],
    symptom=_impossible_class,
)

ALL_VS_ALL_TOURNAMENT = Exercise(
    reference.all_vs_all_tournament,
    points=3,
    examples={
        **PAIRWISE_EXAMPLES,
        "the bracket matters": (np.array([[1, 1, -1, 0.5, 1, 2], [1, -1, 1, 0.5, 1, -2]]), 4),
        "two byes in a row": (
            np.array([[1.0, 1, 1, -1, 1, 1, 1, 1, 1, 1], [1, -1, 1, -1, 1, 1, 1, 1, 1, -1]]),
            5,
        ),
    },
    generate=_tournament_case,
    hints=[
        "Handle one example at a time. First make it easy to look up the margin of any pair, "
        "with a dict from pairs to margins or to column numbers.",
        "Keep a list of the classes that are left, and repeat until it has one member: step "
        "through it two at a time, and build the next round's list from the winners.",
        "The list stays in increasing order, so a match's left player is always the pair's first "
        "class. If the list's length is odd, its last class joins the end of the next list.",
    ],
    why="Removing the losers keeps the list in order and lets an unpaired class through with no "
    "special case. Each match removes one class, so only K - 1 margins are read.",
    mistakes=pairwise.TOURNAMENT,
    kinds=[
        *PAIRWISE_KINDS,
        Kind(
            "byes",
            "tournaments in which some class has no opponent",
            lambda _, n_classes: n_classes.bit_count() > 1,
            "In a round with an odd number of classes, the last goes through, and stays last.",
            edge=False,
        ),
    ],
    symptom=_impossible_class,
)

ECOC_DECODE = Exercise(
    reference.ecoc_decode,
    points=3,
    examples={
        "one wrong bit": (_signs("+--", "++-"), _signs("+++", "---")),
        "exact codewords": (_signs("-+", "+-"), _signs("+-", "--", "-+")),
        "ties": (_signs("+-", "-+"), _signs("++", "--")),
        "a tie without class 0": (_signs("+++", "---"), _signs("---", "++-", "-++")),
        "one example": (_signs("+--"), _signs("+++", "---")),
    },
    generate=_decode_case,
    hints=[
        "For one example and one codeword, count the positions at which they differ.",
        "Do that for every codeword, to get K distances an example. You want the position of the "
        "smallest, even if it is not 0.",
        "Comparing all of bits with one codeword gives an (n, L) array of booleans, and a sum "
        "counts the True ones.",
    ],
    why="Each codeword gives a row of n distances, and np.argmin finds the first of the nearest. "
    "The largest dot product would do as well: it is L minus twice the distance.",
    mistakes=mistakes.DECODE,
    kinds=[_ties(lambda bits, code: bits @ code.T), one_example()],
    symptom=lambda answer, bits, code: _impossible_class(answer, bits, len(code)),
)

CODE_DISTANCE = Exercise(
    reference.code_distance,
    points=2,
    examples={
        "odd": (_signs("+++", "---"),),
        "even": (_signs("++++", "----"),),
        "one-vs-all": (_signs("+--", "-+-", "--+"),),
        "the first and last are closest": (_signs("+++", "---", "++-"),),
        "the last two are closest": (_signs("+++", "---", "--+"),),
        "five": (_signs("++-+--", "--+-+-"),),
        "six": (_signs("++-+--", "--+-++"),),
        "seven": (_signs("++-+--+", "--+-++-"),),
        "long": (_signs("+" * 12, "-" * 12),),
    },
    generate=_code_case,
    hints=[
        "Find the Hamming distance of every pair of different rows, and keep the smallest.",
        "Two codewords are d apart. After t flips towards the other, you are t from your own and "
        "d - t from the other. You need t < d - t. Try d = 3 and d = 4.",
    ],
    why="A code is as weak as its closest pair. Flipping t bits is safe while t < d - t, and the "
    "largest such whole number is (d - 1) // 2.",
    mistakes=mistakes.DISTANCE,
    kinds=[
        Kind(
            "three-classes",
            "three or more codewords",
            lambda code: len(code) > 2,
            "Every pair of different rows has to be compared.",
            edge=False,
        )
    ],
)

LESSON = Lesson(
    "08_reductions",
    "Reductions to binary classifiers",
    [
        ONE_VS_ALL_TARGETS,
        ONE_VS_ALL_PREDICT,
        ALL_VS_ALL_VOTE,
        ALL_VS_ALL_TOURNAMENT,
        ECOC_DECODE,
        CODE_DISTANCE,
    ],
)
