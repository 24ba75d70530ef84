"""Right answers to lesson 04, spelled unlike the reference. The first returns lists."""

PRELUDE = """
import math
from collections import Counter
import numpy as np
from coursekit.reference import tokenize
"""

RIGHT = {
    "review_features": [
        """
def review_features(text, positive, negative, pronouns):
    counts = Counter(tokenize(text))
    x1, x2, x4 = (sum(counts[w] for w in counts.keys() & set(words))
                  for words in (positive, negative, pronouns))
    return [x1, x2, min(counts["no"], 1), x4, text.count("!") > 0, math.log(counts.total() or 1)]
""",
        """
def review_features(text, positive, negative, pronouns):
    t = np.array(tokenize(text), dtype=str)
    x = np.zeros(6)
    x[[0, 1, 3]] = [np.isin(t, words).sum() for words in (positive, negative, pronouns)]
    x[2], x[4], x[5] = (t == "no").any(), text.find("!") >= 0, np.log(max(t.size, 1))
    return x
""",
    ],
    "sigmoid": [
        "def sigmoid(z): return (0.5 + 0.5 * np.tanh(np.asarray(z) / 2)).tolist()",
        "def sigmoid(z): return 1 / (1 + np.exp(-np.clip(z, -30, 30)))",
        "def sigmoid(z): return np.where(z < 0, np.exp(z) / (1 + np.exp(z)), 1 / (1 + np.exp(-z)))",
        "def sigmoid(z): return (1 + np.power(np.e, -z)) ** -1",
    ],
    "predict_proba": [
        "def predict_proba(X, w, b): return [sigmoid(np.dot(x, w) + b) for x in X]",
        "def predict_proba(X, w, b): return 1 / (1 + np.exp(-(X * w).sum(axis=1) - b))",
        "def predict_proba(X, w, b): return sigmoid(np.c_[X, np.ones(len(X))] @ np.r_[w, b])",
    ],
    "decide": [
        "def decide(X, w, b): return [1 if p > 0.5 else 0 for p in predict_proba(X, w, b)]",
        "def decide(X, w, b): return X.dot(w) > -b",
        "def decide(X, w, b): return np.round(predict_proba(X, w, b))",
    ],
    "nb_weights": [
        "def nb_weights(p, L): return [[math.log(b / a) for a, b in L.T], math.log(p[1] / p[0])]",
        "def nb_weights(p, L): return np.diff(np.log(L), axis=0)[0], np.log(p[1] / (1 - p[1]))",
    ],
}
