"""The known mistakes in lesson 06's exercises on weights: the gradient and the two rewritings."""

from collections.abc import Callable

import numpy as np

from coursekit.exercises.building import variants
from coursekit.exercises.softmax_mistakes import (
    DOWN_THE_COLUMNS,
    OVER_THE_BATCH,
    WHOLE_MATRIX,
    WRONG_AXIS,
)
from coursekit.reference import joint_features, softmax, softmax_gradient

Array = np.ndarray
Gradient = Callable[[Array, Array, Array, Array], tuple]


def _with_errors(errors_of: Callable[[Array, Array], Array]) -> Gradient:
    """The chain rule on `errors_of(p, t)`, from the probabilities and the one-hot truth."""

    def gradient(X: Array, y: Array, W: Array, b: Array) -> tuple:
        errors = errors_of(softmax(X @ W.T + b), np.eye(len(W))[y])
        return errors.T @ X, errors.sum(axis=0)

    return gradient


def _with_probabilities(probabilities: Callable[[Array], Array]) -> Gradient:
    return lambda X, y, W, b: _with_errors(lambda p, t: probabilities(X @ W.T + b) - t)(X, y, W, b)


def _with_db(db_of: Callable[[Array], Array | float]) -> Gradient:
    """The right dW, and `db_of(errors)`."""

    def gradient(X: Array, y: Array, W: Array, b: Array) -> tuple:
        errors = softmax(X @ W.T + b) - np.eye(len(W))[y]
        return errors.T @ X, db_of(errors)

    return gradient


def _classes_from_labels(X: Array, y: Array, W: Array, b: Array, n_classes: int) -> tuple:
    errors = softmax(X @ W.T + b) - np.eye(n_classes)[y]
    return errors.T @ X, errors.sum(axis=0)


def _written_at(x: Array, start: int, length: int) -> Array:
    features = np.zeros(length)
    features[start : start + len(x)] = x
    return features


GRADIENT = [
    *variants(
        "truth-minus-probability",
        "Your signs are reversed: you have the direction of descent, truth minus probability. "
        "The gradient points the way in which the loss grows.",
        _with_errors(lambda p, t: t - p),
    ),
    *variants(
        "true-class-only",
        "Each example moves only its true class's weights. The other classes are in softmax's "
        "denominator, so the loss depends on them too. What is a wrong class's error?",
        _with_errors(lambda p, t: (p - 1) * t),
    ),
    *variants(
        "one-from-every-class",
        "You take 1 from the probability of classes that are not the example's own. The "
        "indicator is 1 in one place in each row: its true class.",
        _with_errors(lambda p, t: p - 1),
        _with_errors(lambda p, t: p - t.max(axis=0)),
    ),
    *variants(
        "no-indicator",
        "You use the probabilities as the errors, so the labels play no part. What is taken from "
        "the true class's probability?",
        _with_errors(lambda p, t: p),
    ),
    *variants(
        "indicator-only",
        "Your errors have the indicator but not the probabilities, so they do not depend on the "
        "model. Which term comes from softmax's denominator?",
        _with_errors(lambda p, t: -t),
    ),
    *variants(
        "indicator-added",
        "You add 1 to the true class's probability. Raising that class's score should lower the "
        "loss, so what sign must its error have?",
        _with_errors(lambda p, t: p + t),
    ),
    *variants(
        "true-error-flipped",
        "The true class's error is 1 - p in your answer, while the others are p. One formula "
        "covers both: probability minus indicator.",
        _with_errors(lambda p, t: abs(p - t)),
    ),
    *variants(
        "true-error-fixed",
        "You set the true class's error to -1, where 1 should be taken from its probability.",
        _with_errors(lambda p, t: p * (1 - t) - t),
    ),
    *variants(
        "label-for-indicator",
        "You subtract the label's number from the probabilities, as in the binary case. Here a "
        "label is a position: it says which class's probability loses 1.",
        _with_errors(lambda p, t: p - t.argmax(axis=1)[:, None]),
    ),
    *variants(
        "labels-from-one",
        "You take the 1 from the class before the true one. Classes are numbered from 0 here.",
        _with_errors(lambda p, t: p - np.roll(t, -1, axis=1)),
    ),
    *variants(
        "hard-predictions",
        "You use the predicted class in place of the probabilities, so a narrow win teaches "
        "nothing. That is the perceptron's rule. This gradient needs the probabilities.",
        _with_errors(lambda p, t: np.eye(p.shape[1])[p.argmax(axis=1)] - t),
    ),
    *variants(
        "extra-derivative",
        "You multiply the errors by p (1 - p). The derivative of the softmax is already in "
        "probability minus indicator, where it cancelled against the log's.",
        _with_errors(lambda p, t: (p - t) * p * (1 - p)),
    ),
    *variants(
        "no-bias",
        "Your scores leave out the biases. Every class's score is W[i] . x + b[i].",
        lambda X, y, W, b: softmax_gradient(X, y, W, 0 * b),
    ),
    *variants(
        "bias-sign",
        "You subtract the biases from the scores. They are added.",
        lambda X, y, W, b: softmax_gradient(X, y, W, -b),
    ),
    *variants(
        "bias-after-softmax",
        "You add the biases to the probabilities. They are part of the scores, before softmax.",
        lambda X, y, W, b: _with_errors(lambda p, t: p + b - t)(X, y, W, 0 * b),
    ),
    *variants(
        "no-softmax",
        "Your errors are not made from probabilities: the scores have not been exponentiated and "
        "then divided by their total. Which step comes between scores and errors?",
        _with_probabilities(lambda s: s),
        _with_probabilities(np.exp),
        _with_probabilities(lambda s: np.log(softmax(s))),
    ),
    *variants(
        "sigmoid-of-each",
        "You give each class its own sigmoid, so the classes do not compete. That is the "
        "gradient for multi-label classification. Which function belongs here?",
        _with_probabilities(lambda s: 1 / (1 + np.exp(-s))),
    ),
    *variants("whole-matrix", WHOLE_MATRIX, *map(_with_probabilities, OVER_THE_BATCH)),
    *variants("wrong-axis", WRONG_AXIS, *map(_with_probabilities, DOWN_THE_COLUMNS)),
    *variants(
        "bias-axis",
        "Your dW is right, but db adds the errors up across the classes, which always gives 0. "
        "Each class has its own bias, and needs its errors added up over the examples.",
        _with_db(lambda errors: errors.sum(axis=1)),
        _with_db(lambda errors: errors.sum()),
    ),
    *variants(
        "bias-not-summed",
        "Your dW is right, but db is not the sum of all the examples' errors. A bias is a weight "
        "on a feature that is 1 in every example, and its gradient is summed in the same way.",
        *map(
            _with_db, (lambda e: e, lambda e: e.mean(axis=0), lambda e: e[-1], lambda e: 0 * e[0])
        ),
    ),
    *variants(
        "classes-from-labels",
        "You work out the number of classes from the labels, but a batch need not hold them all. "
        "Which argument's shape always tells you?",
        lambda X, y, W, b: _classes_from_labels(X, y, W, b, y.max() + 1),
        lambda X, y, W, b: _classes_from_labels(X, y, W, b, len(set(y))),
    ),
]

JOINT = [
    *variants(
        "interleaved",
        "You group the places by feature, so the candidate's values are spread out. They belong "
        "side by side, in one block for each class.",
        lambda x, label, K: np.kron(x, np.eye(K)[label]),
    ),
    *variants(
        "offset-is-label",
        "Your block starts at the label's own number. Each class before it takes up d places.",
        lambda x, label, K: _written_at(x, label, K * len(x)),
    ),
    *variants(
        "offset-by-classes",
        "You step by the number of classes. A block is as long as x.",
        lambda x, label, K: _written_at(x, label * K, K * len(x)),
    ),
    *variants(
        "labels-from-one",
        "You put x one block too early. Classes are numbered from 0 here.",
        lambda x, label, K: joint_features(x, label - 1, K),
        lambda x, label, K: _written_at(x, (label - 1) * len(x), K * len(x)),
    ),
    *variants(
        "one-block-late",
        "You put x one block too late. The block of class 0 starts at place 0.",
        lambda x, label, K: joint_features(x, label + 1, K),
        lambda x, label, K: _written_at(x, (label + 1) * len(x), K * len(x)),
    ),
    *variants(
        "every-block",
        "You copy x into every block, so all classes would get the same score. What should the "
        "other classes' blocks hold?",
        lambda x, label, K: np.tile(x, K),
    ),
    *variants(
        "first-block",
        "x always goes in the first block. The label says which block it belongs in.",
        lambda x, label, K: joint_features(x, 0, K),
    ),
    *variants(
        "not-flat",
        "You return a table with a row for each class. Lay its rows end to end, as one vector.",
        lambda x, label, K: joint_features(x, label, K).reshape(K, -1),
    ),
    *variants(
        "label-appended",
        "You set the class beside x. Its weights would then be the same for every class, and x "
        "could favour none of them. Each class needs its own places for x.",
        lambda x, label, K: np.append(x, np.eye(K)[label]),
        lambda x, label, K: np.append(np.eye(K)[label], x),
        lambda x, label, K: np.append(x, label),
    ),
    *variants(
        "indicator-only",
        "You mark the right block with ones. It should hold the values of x.",
        lambda x, label, K: joint_features(np.ones(len(x)), label, K),
        lambda x, label, K: joint_features(x != 0, label, K),
    ),
    *variants(
        "no-later-blocks",
        "Your vector stops after the candidate's block. The later classes need their zeros too.",
        lambda x, label, K: joint_features(x, label, label + 1),
    ),
]

TWO_CLASS = [
    *variants(
        "class-zero",
        "Your weights give the probability of class 0. The sigmoid should be high when class 1 "
        "has the higher score.",
        lambda W, b: (W[0] - W[1], b[0] - b[1]),
    ),
    *variants(
        "one-row",
        "You use one class's weights and ignore the other's. Raising the score of either class "
        "changes the probability. What does softmax depend on?",
        lambda W, b: (W[1], b[1]),
        lambda W, b: (W[0], b[0]),
        lambda W, b: (W[1], b[1] - b[0]),
    ),
    *variants(
        "sum-of-rows",
        "You add the two classes together, but they compete: what raises the score of class 0 "
        "must lower the probability of class 1.",
        lambda W, b: (W[1] + W[0], b[1] + b[0]),
        lambda W, b: ((W[1] + W[0]) / 2, (b[1] + b[0]) / 2),
        lambda W, b: (W[1] + W[0], b[1] - b[0]),
    ),
    *variants(
        "halved",
        "You halve the gap between the classes. That keeps the decisions, but moves every "
        "probability towards 0.5. The sigmoid takes the whole gap.",
        lambda W, b: ((W[1] - W[0]) / 2, (b[1] - b[0]) / 2),
    ),
    *variants(
        "bias-treated-differently",
        "Your w is right, but your bias is not. The biases are part of the two scores, so they "
        "combine just as the weights do.",
        lambda W, b: (W[1] - W[0], b[1]),
        lambda W, b: (W[1] - W[0], b[0]),
        lambda W, b: (W[1] - W[0], b[0] - b[1]),
        lambda W, b: (W[1] - W[0], b[0] + b[1]),
        lambda W, b: (W[1] - W[0], b.mean()),
        lambda W, b: (W[1] - W[0], 0),
        lambda W, b: (W[1] - W[0], b),
    ),
    *variants(
        "weights-reversed",
        "Your bias is right, but your w favours class 0. Both should follow the same order.",
        lambda W, b: (W[0] - W[1], b[1] - b[0]),
    ),
    *variants(
        "columns-for-rows",
        "You combine two columns of W, which are features. Each class is a row.",
        lambda W, b: (W[:, 1] - W[:, 0], b[1] - b[0]),
    ),
    *variants(
        "ratio",
        "You divide one class's weights by the other's. It is the exponentials that are divided. "
        "What does that do to the exponents?",
        lambda W, b: (W[1] / W[0], b[1] / b[0]),
    ),
]
