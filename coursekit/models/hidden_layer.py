"""A neural scorer with one hidden layer, under the same softmax and loss (lesson 06)."""

import numpy as np

from coursekit.models.base import SoftmaxScorer
from coursekit.models.descent import mean_squares, minibatch_descent
from coursekit.models.inputs import Matrix, require_count, require_number
from coursekit.reference import softmax


class HiddenLayerClassifier(SoftmaxScorer):
    """Scores with `W @ tanh(V @ x + c) + b`, and learns by minibatch descent on cross-entropy.

    hidden: the number of hidden units, which is the number of rows of V.
    strength: the weight of the L2 penalty on V and W.
    learning_rate, batch_size, epochs: the rate multiplies a batch's *summed* gradient, and
        falls from epoch to epoch.
    seed: chooses the starting weights and the order of the examples.

    Features are first divided by `scale_`, so that one learning rate suits pixels and counts.
    After `fit`, `weights_` is the list [V, c, W, b].
    """

    def __init__(
        self,
        hidden: int = 32,
        strength: float = 0.01,
        *,
        learning_rate: float = 0.01,
        batch_size: int = 32,
        epochs: int = 50,
        seed: int = 0,
    ) -> None:
        self.hidden = hidden
        self.strength = strength
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.seed = seed

    def _fit(self, X: Matrix, y: np.ndarray, n_classes: int) -> None:
        require_count("hidden", self.hidden)
        require_number("strength", self.strength, zero_allowed=True)
        self.scale_ = float(np.sqrt(mean_squares(X).sum())) / 3 or 1.0  # rows get a length near 3
        random = np.random.RandomState(self.seed)
        # Units that started equal would get equal gradients, and stay equal for ever.
        V = random.normal(size=(self.hidden, X.shape[1])) / np.sqrt(X.shape[1])
        W = random.normal(size=(n_classes, self.hidden)) / np.sqrt(self.hidden)
        self.weights_ = [V, np.zeros(self.hidden), W, np.zeros(n_classes)]
        minibatch_descent(
            gradient,
            self.weights_,
            X / self.scale_,
            y,
            strength=self.strength,
            learning_rate=self.learning_rate,
            batch_size=self.batch_size,
            epochs=self.epochs,
            random=random,
        )

    def _scores(self, X: Matrix) -> np.ndarray:
        return forward(X / self.scale_, *self.weights_)[1]


def forward(
    X: Matrix, V: np.ndarray, c: np.ndarray, W: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The (n, hidden) values of the hidden units, and the (n, K) scores."""
    H = np.tanh(X @ V.T + c)
    return H, H @ W.T + b


def gradient(
    X: Matrix, y: np.ndarray, V: np.ndarray, c: np.ndarray, W: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, ...]:
    """(dV, dc, dW, db) for the summed cross-entropy, by the chain rule."""
    H, scores = forward(X, V, c, W, b)
    errors = softmax(scores) - np.eye(len(W))[y]
    hidden_errors = (errors @ W) * (1 - H**2)  # the slope of tanh is 1 - tanh**2
    return hidden_errors.T @ X, hidden_errors.sum(axis=0), errors.T @ H, errors.sum(axis=0)
