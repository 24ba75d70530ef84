"""Lesson 06: softmax."""

import numpy as np


def softmax(scores: np.ndarray) -> np.ndarray:
    """Turn scores into probabilities: each one's exponential, as a share of their total.

    scores: (K,) array for one example, or (n, K) array with a row for each example. The
        scores may be integers, and may lie anywhere from about -1000 to +1000: one row can
        be near the top of that range, another near the bottom, and a third span it.

    Returns an array of the same shape. Each example's K probabilities add up to 1, and
    depend on that example's scores alone.
    Example: [2, 1, 0] gives about [0.665, 0.245, 0.090].
    """
    # A shift changes no probability, and after this one no exponential can exceed 1.
    shifted = scores - scores.max(axis=-1, keepdims=True)
    exponentials = np.exp(shifted)
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def softmax_cross_entropy(scores: np.ndarray, y: np.ndarray) -> float:
    """The cross-entropy loss of the softmax of some scores, summed over the examples.

    scores: (n, K) array of scores, not probabilities, with a row for each example. They may
        be integers, and may lie anywhere from about -1000 to +1000, in any mixture.
    y: (n,) array of true classes, from 0 to K - 1. Some classes may not occur.

    An example costs minus the natural log of the probability that softmax gives to its true
    class. That cost must be right even when the probability is too small for a float to hold.
    Example: [[2, 1, 0]] with y [1] costs about 1.408, and [[1000, 0]] with y [1] costs 1000.
    """
    shifted = scores - scores.max(axis=1, keepdims=True)
    # Each total is at least 1, so its log is safe. No probability is ever formed.
    log_totals = np.log(np.exp(shifted).sum(axis=1))
    return float((log_totals - shifted[np.arange(len(y)), y]).sum())


def softmax_gradient(
    X: np.ndarray, y: np.ndarray, W: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The gradient of softmax_cross_entropy for a linear scorer, summed over the examples.

    X: (n, d) array of features.
    y: (n,) array of true classes, from 0 to K - 1. Some classes may not occur.
    W: (K, d) array of weights, and b: (K,) array of biases. Class c scores W[c] . x + b[c].

    Returns the pair (dW, db), shaped like W and b, with no penalty term. Any of the arrays may
    hold integers.
    Example: X [[2, 4]], y [0], W [[0, 0], [0, 0]] and b [0, 0] give
    dW [[-1, -2], [1, 2]] and db [-0.5, 0.5].
    """
    errors = softmax(X @ W.T + b)
    errors[np.arange(len(y)), y] -= 1
    return errors.T @ X, errors.sum(axis=0)


def joint_features(x: np.ndarray, label: int, n_classes: int) -> np.ndarray:
    """The features of an input and a candidate class together, as one long vector.

    x: (d,) array, the features of the input alone. They need not be whole numbers.
    label: the candidate class, from 0 to n_classes - 1.

    Returns an (n_classes * d,) array. It has a block of d places for each class, with the
    block of class 0 first. The candidate's block holds x, and every other place holds 0.
    Example: x [2, 0.5] with label 1 and 3 classes gives [0, 0, 2, 0.5, 0, 0].
    """
    blocks = np.zeros((n_classes, len(x)))
    blocks[label] = x
    return blocks.ravel()


def two_class_weights(W: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, float]:
    """The logistic regression that gives the same probabilities as a two-class softmax.

    W: (2, d) array of weights, and b: (2,) array of biases. Class c scores W[c] . x + b[c].

    Returns the pair (w, bias): a (d,) array and one number. For every x, sigmoid(w . x + bias)
    must equal the probability that softmax gives to class 1.
    Example: W [[1, 3], [4, 1]] and b [2, 2.5] give w [3, -2] and bias 0.5.
    """
    return W[1] - W[0], float(b[1] - b[0])
