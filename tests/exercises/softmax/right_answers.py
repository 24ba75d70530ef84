"""Right answers to lesson 06, spelled unlike the reference. The first of each returns lists."""

PRELUDE = "import math\nimport numpy as np\n"

RIGHT = {
    "softmax": [
        """
def softmax(scores):
    if np.ndim(scores) == 2:
        return [softmax(row) for row in scores]
    powers = [math.exp(s - max(scores)) for s in scores]
    return [power / sum(powers) for power in powers]
""",
        """
def softmax(scores):
    return np.exp(scores - np.logaddexp.reduce(1.0 * scores, axis=-1, keepdims=True))
""",
        """
def softmax(scores):
    return 1 / np.exp(scores[..., None, :] - scores[..., None]).sum(-1)
""",
        """
def softmax(scores):
    e = np.exp(scores.T - scores.T.max(0))
    return (e / (e.sum(0) + 1e-12)).T
""",
    ],
    "softmax_cross_entropy": [
        """
def softmax_cross_entropy(scores, y):
    total = 0
    for row, true in zip(scores.tolist(), y):
        top = max(row)
        total += top + math.log(sum(math.exp(s - top) for s in row)) - row[true]
    return total
""",
        """
def softmax_cross_entropy(scores, y):
    log_p = scores - np.logaddexp.reduce(scores.astype(float), axis=1)[:, None]
    return -np.sum(np.eye(scores.shape[1])[y] * log_p)
""",
        """
def softmax_cross_entropy(scores, y):
    behind = scores.max(1) - scores[range(len(y)), y]
    return np.sum(behind - np.log(np.max(softmax(scores), axis=1)))
""",
    ],
    "softmax_gradient": [
        """
def softmax_gradient(X, y, W, b):
    dW, db = np.zeros(W.shape), [0] * len(b)
    for x, true in zip(X, y):
        for i, p in enumerate(softmax(W @ x + b)):
            dW[i] += (p - (i == true)) * x
            db[i] += p - (i == true)
    return [dW.tolist(), db]
""",
        """
def softmax_gradient(X, y, W, b):
    e = np.exp(np.einsum("nd,kd->kn", X, W) + b[:, None])
    errors = e / e.sum(0) - (np.arange(len(b))[:, None] == y)
    return errors @ X, errors.sum(1)
""",
    ],
    "joint_features": [
        """
def joint_features(x, label, n_classes):
    return [value if k == label else 0 for k in range(n_classes) for value in x]
""",
        """
def joint_features(x, label, n_classes):
    return np.pad(x, (label * len(x), (n_classes - label - 1) * len(x)))
""",
    ],
    "two_class_weights": [
        """
def two_class_weights(W, b):
    return [[second - first for first, second in zip(*W)], b[1] - b[0]]
""",
        """
def two_class_weights(W, b):
    return np.dot([-1, 1], W), np.diff(b).squeeze()
""",
    ],
}
