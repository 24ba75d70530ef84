"""Right answers to lesson 11, spelled unlike the reference. The first of each returns lists."""

PRELUDE = "import numpy as np\nfrom coursekit.reference import softmax, softmax_gradient\n"

RIGHT = {
    "merge_linear_layers": [
        """
def merge_linear_layers(layers):
    def run(x):
        for W, b in layers:
            x = W @ x + b
        return x
    basis = np.eye(layers[0][0].shape[1])
    b = run(0 * basis[0])
    return [np.transpose([run(x) - b for x in basis]).tolist(), b.tolist()]
""",
    ],
    "hidden_layer_forward": [
        """
def hidden_layer_forward(X, W1, b1, W2, b2):
    A = np.tanh(W1 @ X.T + b1[:, None])
    return A.T.tolist(), (W2 @ A + b2[:, None]).T.tolist()
""",
    ],
    "hidden_layer_backward": [
        """
def hidden_layer_backward(X, y, W1, b1, W2, b2):
    A, S = map(np.array, hidden_layer_forward(X, W1, b1, W2, b2))
    E = softmax(S)
    E[np.arange(len(y)), y] -= 1
    back = np.dot(E, W2) / np.cosh(X @ W1.T + b1) ** 2
    return [g.tolist() for g in ((X.T @ back).T, back.sum(0), *softmax_gradient(A, y, W2, b2))]
""",
        """
def hidden_layer_backward(X, y, W1, b1, W2, b2):
    totals = [0, 0, 0, 0]
    for x, label in zip(X, y):
        a = np.tanh(W1 @ x + b1)
        e = softmax(W2 @ a + b2)
        e[label] -= 1
        d = (W2.T @ e) * (1 - a * a)
        totals = [t + g for t, g in zip(totals, (np.outer(d, x), d, np.outer(e, a), e))]
    return totals
""",
    ],
    "pool_token_vectors": [
        """
def pool_token_vectors(vectors, mask):
    means = [text[real == 1].mean(axis=0) for text, real in zip(vectors, mask)]
    return [list(mean / np.linalg.norm(mean)) for mean in means]
""",
    ],
    "train_softmax_head": [
        """
def train_softmax_head(X, y, K, strength, rate, momentum, steps):
    W, b, move_W, move_b = np.zeros((K, X.shape[1])), np.zeros(K), 0, 0
    for step in range(steps):
        E = (softmax(X @ W.T + b) - np.eye(K)[y]) / len(y)
        move_W = momentum * move_W - rate * (E.T @ X + 2 * strength / len(y) * W)
        move_b = momentum * move_b - rate * E.sum(0)
        W += move_W
        b += move_b
    return W.tolist(), b.tolist()
""",
    ],
}
