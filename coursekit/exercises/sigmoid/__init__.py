"""The exercises of lesson 04."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import Exercise, Kind, Lesson
from coursekit.checking.declaring.exercise import Arguments
from coursekit.exercises import sigmoid_linear_mistakes, sigmoid_mistakes, sigmoid_nb_mistakes
from coursekit.exercises.building import arrays, halves
from coursekit.exercises.kinds import integers, large_scores, one_example
from coursekit.exercises.sigmoid_features import REVIEW_FEATURES


def _score_case(rng: RandomState, size: int) -> Arguments:
    if size == 1:
        return (rng.choice([-1, 1], 2) * rng.randint(1, 7, 2) / 2,)
    return (rng.uniform(-3 - size, 3 + size, size).round(1),)


def _linear_case(rng: RandomState, size: int) -> Arguments:
    n_examples, n_features = rng.randint(2, 3 + size // 2), rng.randint(1, 3 + size // 3)
    X, w = halves(rng, 2, n_examples, n_features), halves(rng, 1, n_features)
    # X @ w holds quarters and the bias does not, so no score is 0.
    return X, w, float(rng.choice([-1.2, -0.7, -0.4, 0.3, 0.6, 1.1]))


def _shares(rng: RandomState, length: int) -> np.ndarray:
    """Positive twentieths that add up to 1."""
    cuts = np.sort(rng.choice(np.arange(1, 20), length - 1, replace=False))
    return np.diff([0, *cuts, 20]) / 20


def _model_case(rng: RandomState, size: int) -> Arguments:
    n_words = 2 + size // 2
    return _shares(rng, 2), np.array([_shares(rng, n_words), _shares(rng, n_words)])


def _not_a_probability(answer: Any, *_: Any) -> str | None:
    outside = [value for value in np.ravel(answer) if value < 0 or value > 1]
    return f"You return {outside[0]:.3g}, which cannot be a probability." if outside else None


SIGMOID = Exercise(
    reference.sigmoid,
    points=2,
    examples={
        "either side of zero": arrays([-1.0, 2.0]),
        "a number": (0.805,),
        "a negative number": (-1.5,),
        "zero": arrays([0.0, 0.5]),
        "one score": arrays([1.5]),
        "a matrix": arrays([[0.5, -1, 2], [-3, 0, 1.5]]),
        "a column": arrays([[0.5], [-2]]),
        "three axes": arrays([[[0.5, -1]], [[2, -3]]]),
        "integers": arrays([-2, 0, 3]),
        "a whole number": (2,),
        "nearly certain": arrays([-18.0, 18.0]),
        "far out": arrays([-1000.0, 1000.0]),
        "far out, among others": arrays([-1000, -0.5, 2, 1000]),
        "a very high score": (1000.0,),
        "a very low score": (-1000.0,),
    },
    generate=_score_case,
    hints=[
        "np.exp works on a number and on every entry of an array, so you need no loop and no if.",
        "Try your formula by hand at 0, at a large score and at a very negative one. You should "
        "get 0.5, nearly 1 and nearly 0.",
        "At -1000 or 1000 an exponential becomes inf. 1 / inf is 0, which is fine; inf / inf is "
        "nan. Use the form that has just one exponential, in the denominator.",
    ],
    why="1 / (1 + np.exp(-z)) passes too: at -1000 it overflows, warns, and still gives 0. This "
    "version only raises e to a power of 0 or less, so it never overflows.",
    mistakes=sigmoid_mistakes.SIGMOID,
    kinds=[
        large_scores(),
        integers(0),
        Kind(
            "one-number",
            "a plain number",
            lambda z: np.ndim(z) == 0,
            "A number has no length, shape or entries, and should give a number back. Which of "
            "your steps needs an array?",
        ),
        Kind(
            "several-axes",
            "arrays with more than one axis",
            lambda z: np.ndim(z) > 1,
            "A loop over a matrix gives rows, not numbers. NumPy's functions keep any shape.",
        ),
        Kind(
            "one-score",
            "an array that holds one score",
            lambda z: np.shape(z) == (1,),
            "An array of one score is still an array, and keeps its shape.",
        ),
    ],
    symptom=_not_a_probability,
)

LINEAR_EXAMPLES = {
    "three examples": (*arrays([[1, 2], [0.5, 0], [0, 1.5]], [1, -0.5]), 0.25),
    "near the boundary": (*arrays([[0.4], [0.6], [1.2], [2], [-0.5]], [1.0]), -0.5),
    "nearer still": (*arrays([[0.45], [0.01], [-0.01]], [1.0]), 0.0),
    "a square X": (*arrays([[1, 2], [-0.5, 0]], [2, -1.5]), 1.5),
    "all low": (*arrays([[1.0], [2.0], [4.0]], [-0.5]), -1.0),
    "all high": (*arrays([[1.0], [2.0], [4.0]], [0.5]), 1.0),
    "on the boundary": (*arrays([[1.0, 2], [3, 0], [0, 4]], [1.0, -1]), 1.0),
    "one example": (*arrays([[3, 2, 1, 3, 0, 4.15]], [2.5, -5, -1.2, 0.5, 2, 0.7]), 0.1),
    "integers": (*arrays([[1, 3], [3, 0], [0, 4]], [1, -1]), 1),
    "integers and a fractional bias": (*arrays([[1, 1], [0, 4]], [1, -1]), 0.5),
    "integer features": (*arrays([[1, 0], [1, 3]], [0.75, -0.5]), -0.5),
    "counts": (*arrays([[1, 0], [2, 3], [0, 1]], [0.5, -0.75]), 0.25),
    "far out": (*arrays([[500.0], [-500.0], [0.5]], [2.0]), 0.5),
}
LINEAR_KINDS = [
    one_example(),
    integers(0, 1),
    replace(large_scores(), applies=lambda X, w, b: np.abs(X @ w + b).max() > 15),
]

PREDICT_PROBA = Exercise(
    reference.predict_proba,
    points=2,
    examples=LINEAR_EXAMPLES,
    generate=_linear_case,
    hints=[
        "Two steps: a score for each row of X, then the sigmoid of each score.",
        "An (n, d) matrix times a (d,) vector is an (n,) vector of dot products. The operator for "
        "that product is @, not *.",
        "Add the bias once to each dot product, and hand the whole sum to your sigmoid.",
    ],
    why="X @ w takes every row's dot product with w at once. The bias is part of the score, so it "
    "is added before the sigmoid, which then keeps the result between 0 and 1.",
    mistakes=sigmoid_linear_mistakes.PROBABILITIES,
    kinds=LINEAR_KINDS,
    symptom=_not_a_probability,
)

DECIDE = Exercise(
    reference.decide,
    points=1,
    examples=LINEAR_EXAMPLES,
    generate=_linear_case,
    hints=[
        "Comparing an array with a number gives an array of True and False, one for each entry.",
        "Either compare the probabilities with 0.5, or compare the scores with the score whose "
        "sigmoid is 0.5. Mind the tie; .astype(int) turns the result into 0s and 1s.",
    ],
    why="The sigmoid rises all the way and is 0.5 at 0, so the probability is above 0.5 just when "
    "the score is above 0. The decision needs no exponential.",
    mistakes=sigmoid_linear_mistakes.DECISIONS,
    kinds=[
        Kind(
            "ties",
            "examples exactly on the boundary",
            lambda X, w, b: (X @ w + b == 0).any(),
            "A probability of exactly 0.5 is not above 0.5. Which class does it get?",
        ),
        *LINEAR_KINDS,
    ],
)

NB_WEIGHTS = Exercise(
    reference.nb_weights,
    points=3,
    examples={
        "two words": arrays([0.2, 0.8], [[0.5, 0.5], [0.25, 0.75]]),
        "three words": arrays([0.6, 0.4], [[0.5, 0.3, 0.2], [0.1, 0.3, 0.6]]),
        "equal priors": arrays([0.5, 0.5], [[0.1, 0.9], [0.4, 0.6]]),
        "a rare word": arrays([0.75, 0.25], [[1e-8, 1 - 1e-8], [0.5, 0.5]]),
    },
    generate=_model_case,
    hints=[
        "Write the log score of class 1 and of class 0 for a document with counts x, and subtract.",
        "Collect the terms. What multiplies the count of word j is its weight; what is left when "
        "every count is 0 is the bias.",
        "Both are the log of a ratio, with class 1 on top: of the two rows of likelihoods for w, "
        "and of the two priors for b.",
    ],
    why="P(document) cancels from the odds. Each occurrence of a word then adds the log of its "
    "likelihood ratio, and the log of the prior odds is added once, whatever the document.",
    mistakes=sigmoid_nb_mistakes.NB_WEIGHTS,
    kinds=[
        Kind(
            "rare-word",
            "very small likelihoods",
            lambda _, likelihoods: likelihoods.min() < 1e-6,
            "No likelihood is 0, so none needs protecting. Do you add a small number, or clip?",
        )
    ],
)

LESSON = Lesson(
    "04_sigmoid", "The sigmoid", [REVIEW_FEATURES, SIGMOID, PREDICT_PROBA, DECIDE, NB_WEIGHTS]
)
