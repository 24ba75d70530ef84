"""The known mistakes in lesson 04's probabilities and decisions."""

import numpy as np
from numpy import exp

from coursekit.exercises.building import variants
from coursekit.exercises.sigmoid_mistakes import BRACKETS, FLIPPED
from coursekit.reference import decide, predict_proba, sigmoid

NO_BIAS = "The bias has no effect on your result. Where does b enter the score?"
BIAS_SIGN = "You subtract the bias. A positive bias should favour class 1."
BIAS_OUTSIDE = (
    "You add the bias after the sigmoid, which can push the probability out of 0 to 1. The bias "
    "is part of the score: what should the sigmoid be applied to?"
)
BIAS_PER_FEATURE = (
    "The bias is added once for every feature. Is it inside the sum? Each example gets it once."
)
BIAS_IN_WEIGHTS = (
    "The bias is added to the weights or the features, so it gets multiplied. It belongs after "
    "the dot product: look at your brackets."
)
ELEMENTWISE = (
    "You multiply features by weights and never add the products up, so there is a result for "
    "every feature. Which operation gives one score for each row?"
)
COLUMNS = (
    "You pair the weights with the columns of X, which only fits when X is square. Each example "
    "is a row: which way round does the product go?"
)

PROBABILITIES = [
    *variants("no-bias", NO_BIAS, lambda X, w, b: sigmoid(X @ w)),
    *variants("bias-outside", BIAS_OUTSIDE, lambda X, w, b: sigmoid(X @ w) + b),
    *variants(
        "bias-sign",
        f"{BIAS_SIGN} If you wrote the exponential out, does its minus sign cover the whole score?",
        lambda X, w, b: sigmoid(X @ w - b),
    ),
    *variants("bias-per-feature", BIAS_PER_FEATURE, lambda X, w, b: sigmoid(X @ w + len(w) * b)),
    *variants(
        "bias-in-weights",
        BIAS_IN_WEIGHTS,
        lambda X, w, b: sigmoid(X @ (w + b)),
        lambda X, w, b: sigmoid((X + b) @ w),
    ),
    *variants(
        "bias-multiplied",
        "You multiply the dot product by the bias. The bias shifts every score by the same amount.",
        lambda X, w, b: sigmoid(X @ w * b),
    ),
    *variants(
        "no-sigmoid",
        "You return scores or odds, which have no upper limit. What makes a probability of them?",
        lambda X, w, b: X @ w + b,
        lambda X, w, b: exp(X @ w + b),
    ),
    *variants(
        "sigmoid-twice",
        "The sigmoid is applied twice, so every result lies between 0.5 and 0.73. Once is enough.",
        lambda X, w, b: sigmoid(predict_proba(X, w, b)),
    ),
    *variants(
        "sigmoid-too-early",
        "The sigmoid is applied to the features. It comes last, once each example has one score.",
        lambda X, w, b: sigmoid(X) @ w + b,
    ),
    *variants(
        "other-class",
        f"{FLIPPED} You return P(y = 0). Is there a minus sign too many or too few?",
        lambda X, w, b: sigmoid(-(X @ w + b)),
    ),
    *variants("brackets", BRACKETS, lambda X, w, b: 1 + exp(-(X @ w + b))),
    *variants("elementwise-product", ELEMENTWISE, lambda X, w, b: sigmoid(X * w + b)),
    *variants("columns-for-rows", COLUMNS, lambda X, w, b: sigmoid(w @ X + b)),
    *variants(
        "wrong-axis",
        "Your sum runs over the examples too, or in place of the features. Each row needs a sum "
        "of its own: which axis is that?",
        lambda X, w, b: sigmoid((X * w).sum() + b),
        lambda X, w, b: sigmoid((X * w).sum(axis=0) + b),
    ),
    *variants(
        "mean-of-features",
        "You average the weighted features. A dot product adds them up.",
        lambda X, w, b: sigmoid(X @ w / len(w) + b),
    ),
    *variants(
        "score-not-reset",
        "Each example's score includes those of the examples before it. Where does your running "
        "total go back to its start?",
        lambda X, w, b: sigmoid(np.cumsum(X @ w) + b),
        lambda X, w, b: sigmoid(np.cumsum(X @ w + b)),
    ),
    *variants(
        "decisions",
        "You return classes, 0 or 1. This function stops a step earlier, at the probabilities.",
        decide,
    ),
    *variants(
        "both-classes",
        "You return a probability for each of the two classes. Only P(y = 1) is wanted.",
        lambda X, w, b: sigmoid(np.outer(X @ w + b, [-1, 1])),
    ),
]

DECISIONS = [
    *variants(
        "tie-to-one",
        "An example exactly on the boundary gets class 1. Only a probability above 0.5 should.",
        lambda X, w, b: X @ w + b >= 0,
    ),
    *variants(
        "score-against-half",
        "You compare the score with 0.5, but that is the threshold for the probability. Which "
        "score has a probability of 0.5?",
        lambda X, w, b: X @ w + b > 0.5,
        lambda X, w, b: X @ w + b >= 0.5,
    ),
    *variants(
        "always-one",
        "Every example gets class 1. A probability is always above 0, and so is its sigmoid above "
        "0.5. Does your threshold suit the thing that you compare with it?",
        lambda X, w, b: np.ones(len(X)),
    ),
    *variants(
        "always-zero",
        "Every example gets class 0, as happens when a probability is cut down to a whole number. "
        "Where do you compare it with the threshold?",
        lambda X, w, b: np.zeros(len(X)),
    ),
    *variants(
        "classes-swapped",
        "Low scores get class 1 and high scores class 0. Which class is the probability of?",
        lambda X, w, b: X @ w + b < 0,
        lambda X, w, b: X @ w + b <= 0,
    ),
    *variants(
        "signs-for-classes",
        "You return -1 for the negative class. In this lesson the classes are 0 and 1.",
        lambda X, w, b: np.sign(X @ w + b),
        lambda X, w, b: 2 * decide(X, w, b) - 1,
    ),
    *variants(
        "not-thresholded",
        "You return probabilities or scores, perhaps rounded. Which comparison gives a class?",
        predict_proba,
        lambda X, w, b: X @ w + b,
        lambda X, w, b: np.round(X @ w + b),
        lambda X, w, b: np.trunc(X @ w + b),
    ),
    *variants(
        "threshold-from-batch",
        "You compare each example with the rest of the batch. The threshold is fixed: an example's "
        "class should not depend on its neighbours.",
        lambda X, w, b: (p := predict_proba(X, w, b)) > p.mean(),
    ),
    *variants(
        "positions",
        "You return positions in the batch. What is wanted is a class for every example.",
        lambda X, w, b: np.argmax(X @ w),
        lambda X, w, b: np.flatnonzero(decide(X, w, b)),
        lambda X, w, b: np.nonzero(decide(X, w, b)),
    ),
    *variants("no-bias", NO_BIAS, lambda X, w, b: X @ w > 0, lambda X, w, b: X @ w >= 0),
    *variants("bias-sign", BIAS_SIGN, lambda X, w, b: X @ w > b, lambda X, w, b: X @ w >= b),
    *variants("bias-outside", BIAS_OUTSIDE, lambda X, w, b: sigmoid(X @ w) + b > 0.5),
    *variants("elementwise-product", ELEMENTWISE, lambda X, w, b: X * w + b > 0),
    *variants("columns-for-rows", COLUMNS, lambda X, w, b: w @ X + b > 0),
]
