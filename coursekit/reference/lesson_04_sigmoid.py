"""Lesson 04: the sigmoid."""

import numpy as np

from coursekit.reference.lesson_00_text_as_data import tokenize


def review_features(
    text: str, positive: list[str], negative: list[str], pronouns: list[str]
) -> np.ndarray:
    """The six features of one review, as a (6,) array in the order below.

    text: the review as it was written. Its tokens are those of tokenize(text).
    positive, negative, pronouns: lists of different lower-case words. A word may be in
        several lists, and "no" is counted like any other word if a list holds it.

    x1: how many of the tokens are in positive. A token that occurs twice counts twice.
    x2: the same for negative.
    x3: 1 if "no" is one of the tokens, else 0.
    x4: how many of the tokens are in pronouns, repeats included.
    x5: 1 if the text has an exclamation mark anywhere, else 0.
    x6: the natural log of the number of tokens, or 0 if there are none.

    Example: "Fun, fun! I nodded." with positive ["fun"], negative ["dull"] and pronouns ["i"]
    gives [2, 0, 0, 1, 1, 1.386].
    """
    tokens = tokenize(text)
    return np.array(
        [
            sum(token in positive for token in tokens),
            sum(token in negative for token in tokens),
            "no" in tokens,
            sum(token in pronouns for token in tokens),
            "!" in text,  # tokenize drops punctuation, so look in the text itself
            np.log(len(tokens)) if tokens else 0.0,
        ]
    )


def sigmoid(z: float | np.ndarray) -> np.ndarray:
    """The sigmoid of a number, or of every entry of an array.

    z: a number, or an array of any shape. Either may hold integers.

    Returns a number for a number, and for an array a new array of the same shape. It must be
    right for scores from -1000 to 1000; an overflow warning is fine.
    Example: 0 gives 0.5, and the array [-1, 2] gives [0.269, 0.881].
    """
    small = np.exp(-np.abs(z))  # at most 1, so it cannot overflow
    # For z >= 0 this is 1 / (1 + e^-z). For z < 0 it is e^z / (1 + e^z), which is the same.
    return np.where(z >= 0, 1, small) / (1 + small)


def predict_proba(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """P(y = 1) for each example under logistic regression.

    X: (n, d) array, with a row for each example and a column for each feature.
    w: (d,) array of weights, and b: the bias, a number.

    Returns an (n,) array, even when n is 1. Scores may be far from zero.
    Example: X [[1, 2], [3, 0]], w [1, -1] and b 1 have scores 0 and 4, and give [0.5, 0.982].
    """
    return sigmoid(X @ w + b)


def decide(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """The class, 0 or 1, that logistic regression gives each example.

    X: (n, d) array, with a row for each example and a column for each feature.
    w: (d,) array of weights, and b: the bias, a number.

    Returns an (n,) array, even when n is 1. An example is class 1 only if P(y = 1) is above
    0.5: at exactly 0.5 it is class 0.
    Example: X [[1, 2], [3, 0], [0, 4]], w [1, -1] and b 1 give [0, 1, 0].
    """
    return (X @ w + b > 0).astype(int)  # the sigmoid passes 0.5 just where the score passes 0


def nb_weights(priors: np.ndarray, likelihoods: np.ndarray) -> tuple[np.ndarray, float]:
    """The weights and bias that make the same predictions as a two-class naive Bayes model.

    priors: (2,) array. priors[c] is P(c), for the classes 0 and 1.
    likelihoods: (2, V) array. likelihoods[c, j] is P(word j | c).
    All of these are probabilities, not logs, and none is 0.

    Returns the pair (w, b), a (V,) array and a number, such that for any document's word counts
    x, the score w . x + b is log(P(1 | document) / P(0 | document)). Logs are natural.
    Example: priors [0.2, 0.8] and likelihoods [[0.5, 0.5], [0.25, 0.75]] give
    w [-0.693, 0.405] and b 1.386.
    """
    w = np.log(likelihoods[1]) - np.log(likelihoods[0])
    b = np.log(priors[1]) - np.log(priors[0])
    return w, float(b)
