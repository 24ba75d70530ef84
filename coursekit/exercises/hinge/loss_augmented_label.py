"""The known mistakes in lesson 07's losses. In the wrong functions, `s` is the scores."""

import numpy as np

from coursekit import reference
from coursekit.exercises.building import variants

Array = np.ndarray


def floor(values: Array) -> Array:
    return np.maximum(0, values)


def truth(s: Array, y: Array) -> Array:
    return np.eye(s.shape[1])[y]


def _gaps(s: Array, y: Array) -> Array:
    """s_i - s_y for every example and class."""
    return s - s[np.arange(len(y)), y][:, None]


def terms(s: Array, y: Array) -> Array:
    """s_i - s_y + Delta(y, i) for every example and class."""
    return _gaps(s, y) + 1 - truth(s, y)


def wrong_only(values: Array, y: Array, fill: float = -np.inf) -> Array:
    return np.where(truth(values, y), fill, values)


def _true_score_zeroed(s: Array, y: Array) -> float:
    rivals = wrong_only(s, y, 0).max(axis=1)
    return float(floor(rivals - s[np.arange(len(y)), y] + 1).sum())


NO_MARGIN = "You ask for no margin, so a narrow win costs nothing. Where does the 1 come in?"
SQUARED = "You square the shortfall. That is another loss: the hinge grows in a straight line."
TRUE_CLASS_MARGIN = (
    "The true class gets the margin of 1 too, as if it had to beat itself, so no example can "
    "cost less than 1. What is Delta(y, y)?"
)
BACKWARDS = (
    "Your subtraction is the wrong way round, so a high score for the true class is punished. "
    "The loss should grow when a wrong class's score does."
)
NEGATIVE_MARGIN = (
    "You subtract the margin where it should be added, so a wrong class may lead by 1 for free. "
    "It is the wrong classes that get the head start."
)
UNALIGNED = (
    "The true scores are subtracted along the wrong axis: an (n,) array lines up with the columns "
    "of an (n, K) one. What shape gives each row its own true score?"
)

BINARY = [
    *variants(
        "no-floor",
        "Examples with a margin above 1 get a negative cost, which pays for the others' errors. "
        "What should an example cost once it is past the margin?",
        lambda s, y: (1 - y * s).sum(),
    ),
    *variants(
        "floor-after-sum",
        "You floor the total at 0, so safe examples still cancel wrong ones. Each example needs "
        "its own floor, before the sum.",
        lambda s, y: max(0, (1 - y * s).sum()),
    ),
    *variants(
        "largest-only",
        "You return the cost of the worst example alone. np.max picks one entry of an array (its "
        "second argument is an axis). You need each entry compared with 0, and then a sum.",
        lambda s, y: (1 - y * s).max(),
        lambda s, y: floor(1 - y * s).max(),
    ),
    *variants("no-margin", NO_MARGIN, lambda s, y: floor(-y * s).sum()),
    *variants("squared", SQUARED, lambda s, y: (floor(1 - y * s) ** 2).sum()),
    *variants(
        "margin-sign",
        "The margin enters with the wrong sign, so confident right answers cost the most. The "
        "cost is how far label times score falls short of 1.",
        lambda s, y: floor(1 + y * s).sum(),
        lambda s, y: floor(y * s - 1).sum(),
    ),
    *variants(
        "labels-ignored",
        "Every example is treated as if its label were +1. What is a good score for a -1?",
        lambda s, y: floor(1 - s).sum(),
    ),
    *variants(
        "zero-one-labels",
        "You treat the labels as 0 and 1, or convert them as if they were. Here they arrive as "
        "-1 and +1, ready to be multiplied by the scores.",
        lambda s, y: floor(1 - (y > 0) * s).sum(),
        lambda s, y: floor(1 - (2 * y - 1) * s).sum(),
        lambda s, y: floor(1 - s)[y == 1].sum(),
        lambda s, y: (y * floor(1 - s) + (1 - y) * floor(1 + s)).sum(),
    ),
    *variants(
        "errors-only",
        "You charge only the examples on the wrong side of the boundary. What does one cost that "
        "is on the right side, with a margin of 0.5?",
        lambda s, y: (1 - y * s)[y * s < 0].sum(),
        lambda s, y: (1 - y * s)[y * s <= 0].sum(),
    ),
    *variants(
        "counts-examples",
        "You count the examples that fall short. The hinge adds up how far short each one falls.",
        lambda s, y: (y * s < 1).sum(),
        lambda s, y: (y * s <= 0).sum(),
        lambda s, y: (y * s < 0).sum(),
    ),
    *variants(
        "hard-decisions",
        "You turn each score into its sign first. The hinge needs the size of the score too.",
        lambda s, y: floor(1 - y * np.sign(s)).sum(),
    ),
    *variants(
        "absolute-value",
        "You charge for the distance from 1 on both sides. A margin above 1 should cost nothing.",
        lambda s, y: np.abs(1 - y * s).sum(),
    ),
    *variants(
        "minimum-for-maximum",
        "You keep the negative terms and drop the positive ones. A floor at 0 is a maximum.",
        lambda s, y: np.minimum(0, 1 - y * s).sum(),
    ),
    *variants(
        "dot-product",
        "You add up all the margins first, as a dot product does, and take one hinge of that. "
        "Each example needs a hinge of its own.",
        lambda s, y: max(0, 1 - y @ s),
    ),
    *variants(
        "outer-product",
        "Every label meets every score: an (n, 1) array times an (n,) one is (n, n). Each label "
        "belongs with its own score.",
        lambda s, y: floor(1 - np.outer(y, s)).sum(),
    ),
]

MULTICLASS = [
    *variants(
        "sum-of-violations",
        "You add up every class that violates the margin. That is the summed variant: this loss "
        "charges each example for its worst violator alone.",
        reference.summed_hinge,
    ),
    *variants(
        "sum-with-true-class",
        "You add up a term for every class, and the true class adds 1. Keep only each example's "
        "largest term, and remember that Delta(y, y) is 0.",
        lambda s, y: floor(_gaps(s, y) + 1).sum(),
    ),
    *variants(
        "true-class-margin", TRUE_CLASS_MARGIN, lambda s, y: (_gaps(s, y) + 1).max(axis=1).sum()
    ),
    *variants("no-margin", NO_MARGIN, lambda s, y: _gaps(s, y).max(axis=1).sum()),
    *variants(
        "no-floor",
        "You leave the true class out of the maximum, so a safe example gets a negative cost. "
        "Which value does the true class put into the maximum?",
        lambda s, y: wrong_only(terms(s, y), y).max(axis=1).sum(),
    ),
    *variants(
        "plain-argmax",
        "You pick the top-scoring class before Delta is added, so an example that is right by "
        "less than 1 costs nothing. Add Delta first, then take the maximum.",
        lambda s, y: terms(s, y)[np.arange(len(y)), s.argmax(axis=1)].sum(),
    ),
    *variants("squared", SQUARED, lambda s, y: (terms(s, y).max(axis=1) ** 2).sum()),
    *variants("backwards", BACKWARDS, lambda s, y: terms(-s, y).max(axis=1).sum()),
    *variants(
        "negative-margin",
        NEGATIVE_MARGIN,
        lambda s, y: (_gaps(s, y) - 1 + truth(s, y)).max(axis=1).sum(),
    ),
    *variants(
        "delta-reversed",
        "Your Delta is 1 for the true class and 0 for the others. It should be the other way.",
        lambda s, y: (_gaps(s, y) + truth(s, y)).max(axis=1).sum(),
    ),
    *variants(
        "wrong-axis",
        "You take the maximum down each column, over the examples. Each example is a row, and "
        "needs the maximum over its classes.",
        lambda s, y: terms(s, y).max(axis=0).sum(),
    ),
    *variants(
        "largest-only",
        "You take one maximum over the whole batch. Each row needs its own, and those are added.",
        lambda s, y: terms(s, y).max(),
    ),
    *variants(
        "true-score-kept",
        "You return the highest augmented score without subtracting the true class's score. The "
        "loss is about the gap between the two.",
        lambda s, y: (s + 1 - truth(s, y)).max(axis=1).sum(),
    ),
    *variants(
        "masked-with-zero",
        "You hide the true class by setting its score to 0, but 0 beats every negative score, so "
        "it acts as a rival that is not there. Which value can never win a maximum?",
        _true_score_zeroed,
    ),
    *variants(
        "unaligned",
        UNALIGNED,
        lambda s, y: (s - s[np.arange(len(y)), y] + 1 - truth(s, y)).max(axis=1).sum(),
        lambda s, y: wrong_only(s - s[np.arange(len(y)), y] + 1, y, 0).max(axis=1).sum(),
    ),
]

SUMMED = [
    *variants(
        "worst-only",
        "You keep only each example's worst violator, as multiclass_hinge does. This variant "
        "charges for every one.",
        reference.multiclass_hinge,
    ),
    *variants("true-class-margin", TRUE_CLASS_MARGIN, lambda s, y: floor(_gaps(s, y) + 1).sum()),
    *variants(
        "one-correction",
        "The true class adds 1 for every example, and you take 1 off only once for the batch.",
        lambda s, y: floor(_gaps(s, y) + 1).sum() - 1,
    ),
    *variants("no-margin", NO_MARGIN, lambda s, y: floor(_gaps(s, y)).sum()),
    *variants(
        "no-floor",
        "Classes that are safely beaten add negative terms, which cancel real violations. Each "
        "term needs a floor at 0 of its own, before any sum.",
        lambda s, y: terms(s, y).sum(),
        lambda s, y: floor(terms(s, y).sum(axis=1)).sum(),
        lambda s, y: floor(terms(s, y).sum()),
    ),
    *variants("squared", SQUARED, lambda s, y: (floor(terms(s, y)) ** 2).sum()),
    *variants("backwards", BACKWARDS, lambda s, y: floor(terms(-s, y)).sum()),
    *variants("negative-margin", NEGATIVE_MARGIN, lambda s, y: floor(_gaps(s, y) - 1).sum()),
    *variants(
        "margin-outside",
        "You add the 1 after the floor, so every wrong class costs at least 1, however far behind "
        "it is. The margin belongs inside the maximum.",
        lambda s, y: (floor(_gaps(s, y)) + 1 - truth(s, y)).sum(),
    ),
    *variants(
        "counts-violators",
        "You count the classes that violate the margin. The loss adds up by how much they do.",
        lambda s, y: (terms(s, y) > 0).sum(),
    ),
    *variants(
        "unaligned",
        UNALIGNED,
        lambda s, y: floor(s - s[np.arange(len(y)), y] + 1 - truth(s, y)).sum(),
        lambda s, y: floor(wrong_only(s - s[np.arange(len(y)), y] + 1, y)).sum(),
    ),
]

AUGMENTED = [
    *variants(
        "plain-argmax",
        "You return the class with the highest plain score: the prediction. Each class's cost "
        "has to be added to its score before you compare them.",
        lambda s, y, delta: s.argmax(axis=1),
    ),
    *variants(
        "delta-transposed",
        "You read delta by column. Its row is the truth and its column the answer, and the two "
        "errors need not cost the same.",
        lambda s, y, delta: (s + delta.T[y]).argmax(axis=1),
    ),
    *variants(
        "fixed-delta",
        "You add 1 to every wrong class, whatever delta holds. Look each cost up in the table.",
        lambda s, y, delta: (s + 1 - truth(s, y)).argmax(axis=1),
    ),
    *variants(
        "delta-subtracted",
        "You subtract the costs, which hides the costly errors. They should get a head start.",
        lambda s, y, delta: (s - delta[y]).argmax(axis=1),
    ),
    *variants(
        "true-class-excluded",
        "You always return a wrong class. The true class competes too, and wins when it leads "
        "every other class by more than that class's cost.",
        lambda s, y, delta: wrong_only(s + delta[y], y).argmax(axis=1),
    ),
    *variants(
        "value-for-label",
        "You return how high the maximum is. The label is where it is: an argmax.",
        lambda s, y, delta: (s + delta[y]).max(axis=1),
        lambda s, y, delta: (_gaps(s, y) + delta[y]).max(axis=1),
    ),
    *variants(
        "wrong-axis",
        "You find the best example for each class, down the columns. Each row needs its class.",
        lambda s, y, delta: (s + delta[y]).argmax(axis=0),
    ),
    *variants(
        "lowest-score",
        "You pick the class with the lowest augmented score. The rival is the highest.",
        lambda s, y, delta: (s + delta[y]).argmin(axis=1),
    ),
    *variants(
        "row-by-position",
        "You choose the row of delta by the example's position in the batch. It should be the "
        "row of the example's true class.",
        lambda s, y, delta: (s + delta).argmax(axis=1),
        lambda s, y, delta: (s + delta[np.arange(len(y))]).argmax(axis=1),
    ),
    *variants(
        "best-starts-at-zero",
        "When every augmented score is negative you return class 0, as if the best score so far "
        "started at 0. Scores can be as low as they like.",
        lambda s, y, delta: floor(s + delta[y]).argmax(axis=1),
    ),
    *variants(
        "tie-rule",
        "A tie goes to the highest class in your function, and should go to the lowest.",
        lambda s, y, delta: len(delta) - 1 - (s + delta[y])[:, ::-1].argmax(axis=1),
    ),
]
