"""Lesson 11: from linear to neural."""

import numpy as np

from coursekit.reference.lesson_06_softmax import softmax, softmax_gradient


def merge_linear_layers(
    layers: list[tuple[np.ndarray, np.ndarray]],
) -> tuple[np.ndarray, np.ndarray]:
    """The one linear layer that computes the same as several, applied one after another.

    layers: a list of one or more pairs (W, b), in the order in which they are applied. A layer
        turns a vector x into W @ x + b, so W is (outputs, inputs) and b is (outputs,). Each
        layer has as many inputs as the one before it has outputs. Leave them unchanged.

    Returns one pair (W, b) that gives the last layer's output for every input x.
    Example: the layer ([[1, 2]], [1]) and then the layer ([[3], [-1]], [0, 5]) give
    W [[3, 6], [-1, -2]] and b [3, 4].
    """
    W, b = layers[0]
    for next_W, next_b in layers[1:]:
        W, b = next_W @ W, next_W @ b + next_b
    return W, b


def hidden_layer_forward(
    X: np.ndarray, W1: np.ndarray, b1: np.ndarray, W2: np.ndarray, b2: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The hidden units and the scores of a network with one tanh layer, for a batch.

    X: (n, d) array, with a row for each example.
    W1: (H, d) array, with a row for each hidden unit, and b1: (H,) array of their biases.
    W2: (K, H) array, with a row for each class, and b2: (K,) array of their biases.

    Returns the pair (A, scores): the (n, H) values of the hidden units after tanh, and the
    (n, K) scores, which are not probabilities.
    Example: X [[1, 2]], W1 [[1, 0]], b1 [-0.5], W2 [[2], [0]] and b2 [0, 1] give
    A [[0.462]] and scores [[0.924, 1]].
    """
    A = np.tanh(X @ W1.T + b1)
    return A, A @ W2.T + b2


def hidden_layer_backward(
    X: np.ndarray, y: np.ndarray, W1: np.ndarray, b1: np.ndarray, W2: np.ndarray, b2: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The gradient of that network's softmax cross-entropy, summed over the examples.

    X: (n, d) array of features.
    y: (n,) array of true classes, from 0 to K - 1. Some classes may not occur.
    W1: (H, d), b1: (H,), W2: (K, H) and b2: (K,), as in hidden_layer_forward.

    Returns (dW1, db1, dW2, db2), each shaped like its parameter, with no penalty term.
    Example: X [[2]], y [0], W1 [[0]], b1 [0], W2 [[1], [4]] and b2 [0, 0] give
    dW1 [[3]], db1 [1.5], dW2 [[0], [0]] and db2 [-0.5, 0.5].
    """
    A, scores = hidden_layer_forward(X, W1, b1, W2, b2)
    errors = softmax(scores) - np.eye(len(b2))[y]  # (n, K)
    hidden_errors = (errors @ W2) * (1 - A**2)  # (n, H): back through W2, then through tanh
    return hidden_errors.T @ X, hidden_errors.sum(axis=0), errors.T @ A, errors.sum(axis=0)


def pool_token_vectors(vectors: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """One embedding for each text: the mean of its real tokens' vectors, scaled to length 1.

    vectors: (n, N, d) array: n texts, N positions in each, and d numbers at each position.
    mask: (n, N) integer array, with 1 at a real token and 0 at padding. The vectors at
        padding can hold any numbers, and must have no effect. Leave both unchanged.

    Every text has a real token, and no mean is all zeros. Length is Euclidean length.
    Returns an (n, d) array.
    Example: vectors [[[2, 8], [4, 0], [9, 9]]] with mask [[1, 1, 0]] have the mean [3, 4],
    and give [[0.6, 0.8]].
    """
    totals = (vectors * mask[:, :, None]).sum(axis=1)
    # A mean points the same way as its total, so there is no need to divide by the count.
    return totals / np.sqrt((totals**2).sum(axis=1, keepdims=True))


def train_softmax_head(
    X: np.ndarray,
    y: np.ndarray,
    n_classes: int,
    strength: float,
    learning_rate: float,
    momentum: float,
    steps: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Train softmax regression by batch gradient descent with momentum.

    X: (n, d) array of features, which may hold integers.
    y: (n,) array of true classes, from 0 to n_classes - 1. Some classes may not occur.

    The objective is (summed cross-entropy + strength * sum of the squares of W) / n. The biases
    have no penalty. W, b and a velocity for each of them start at zero. In each of the `steps`
    steps, find the objective's gradient on all n examples. Each velocity becomes momentum times
    itself, plus its gradient. Then each parameter falls by learning_rate times its velocity.

    Returns the pair (W, b): an (n_classes, d) array and an (n_classes,) array.
    Example: X [[2], [0]], y [0, 1], 2 classes, strength 0, learning_rate 1, momentum 0.5 and
    1 step give W [[0.5], [-0.5]] and b [0, 0].
    """
    n, d = X.shape
    W, b = np.zeros((n_classes, d)), np.zeros(n_classes)
    velocity_W, velocity_b = np.zeros_like(W), np.zeros_like(b)
    for _ in range(steps):
        dW, db = softmax_gradient(X, y, W, b)
        velocity_W = momentum * velocity_W + (dW + 2 * strength * W) / n
        velocity_b = momentum * velocity_b + db / n
        W = W - learning_rate * velocity_W
        b = b - learning_rate * velocity_b
    return W, b
