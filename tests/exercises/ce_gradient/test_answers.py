"""Answers to lessons 04 and 05 as students spell them: right, nearly right and wrong."""

import pytest

from coursekit.course import our_course
from tests.exercises.answers import run_cell, solved, verdict
from tests.exercises.logistic_answers import PRELUDE, RIGHT

FEATURES = """def review_features(text, pos, neg, pro):
    t = {}
    return [sum(w in pos for w in t), sum(w in neg for w in t), {}, sum(w in pro for w in t),
            {}, {}]"""
TOKENS, NO, MARK, LENGTH = "tokenize(text)", "'no' in t", "'!' in text", "np.log(len(t))"
SLOPES = """def numerical_gradient(f, w, h):
    out = np.zeros(len(w))
    for j in range(len(w)):
        up, down = {}
        up[j] += h
        down[j] -= h
        out[j] = (f(up) - f(down)) / {}
    return out"""
FLOATS = "w.astype(float), w.astype(float)"
EPOCH = """def sgd_epoch(X, y, w, b, rate):
    for x, t in zip(X, y):
        e = sigmoid(x @ w + b) - t
        {}
    return w, b"""
GRADIENT = "def logistic_gradient(X, y, w, b):\n e = sigmoid(X @ w + b) - y\n return "


def judged(code):
    exercise = our_course().exercises[code.split()[1].partition("(")[0]]
    namespace = solved(our_course().lesson_of(exercise))
    return verdict(exercise, run_cell(PRELUDE + code, namespace), seed=3)


@pytest.mark.parametrize("code", [code for codes in RIGHT.values() for code in codes])
def test_any_right_spelling_passes(code):
    assert judged(code).status == "passed"


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        (FEATURES.format(TOKENS, NO, MARK, LENGTH), "fails-on-no-tokens"),
        ("def sigmoid(z): return np.e**z / (np.e**z + 1)", "fails-on-large-scores"),
        ("def sigmoid(z): return 1 / (1 + np.exp(-np.atleast_1d(z)))", "fails-on-one-number"),
        ("def decide(X, w, b): return predict_proba(X, w, b) >= 0.5", "tie-to-one"),
        (
            "def binary_cross_entropy(y, p): return -np.log(np.prod(p**y * (1 - p) ** (1 - y)))",
            "fails-on-long-batch",
        ),
        (
            "def binary_cross_entropy(y, p): return -np.log(abs(1 - y - p) + 1e-7).sum()",
            "fails-on-confident",
        ),
        (
            SLOPES.format(FLOATS, "(2 * h)").replace("zeros(len(w))", "zeros_like(w)"),
            "fails-on-integers",
        ),
        (SLOPES.format("w.copy(), w.copy()", "(2 * h)"), "fails-on-integers"),
        (EPOCH.format("w = w.copy(); w -= rate * e * x; b -= rate * e"), "fails-on-integers"),
    ],
)
def test_a_missed_edge_earns_half(code, mistake):
    result = judged(code)
    assert (result.mistake, result.score) == (mistake, result.max_score / 2), result


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        (FEATURES.format("text.lower().split()", NO, MARK, LENGTH), "own-tokens"),
        (FEATURES.format(TOKENS, "'no' in text", MARK, LENGTH), "no-inside-words"),
        (FEATURES.format(TOKENS, NO, "'!' in t", LENGTH), "exclamation-never-found"),
        (FEATURES.format(TOKENS, NO, MARK, "np.log(len(text))"), "characters-for-tokens"),
        ("def sigmoid(z): return 1 / 1 + np.exp(-z)", "brackets"),
        ("def sigmoid(z): return 1 / (1 + math.exp(-z))", "array-as-one-number"),
        ("def predict_proba(X, w, b): return 1 / (1 + np.exp(-X @ w + b))", "bias-sign"),
        ("def decide(X, w, b): return np.where(X @ w + b > 0.5, 1, 0)", "score-against-half"),
        ("def decide(X, w, b): return predict_proba(X, w, b) > 0", "always-one"),
        (
            "def nb_weights(p, L): return np.log(L[0] / L[1]), np.log(p[0] / p[1])",
            "classes-swapped",
        ),
        ("def binary_cross_entropy(y, p): return -y @ np.log(p)", "positives-only"),
        (GRADIENT + "X @ e, e.sum()", "errors-on-columns"),
        (GRADIENT + "e @ X / len(y), e.mean()", "mean-for-sum"),
        (SLOPES.format("w, w", "(2 * h)"), "always-zero"),
        (SLOPES.format(FLOATS, "2 * h"), "times-h"),
        (EPOCH.format("w = w + rate * e * x; b += rate * e"), "ascent"),
        (EPOCH.format("w -= rate * e * x; b -= rate * e"), "changed-argument"),
        ("def l2_penalty(w, s): return s * sum(w) ** 2, 2 * s * w", "square-of-sum"),
    ],
)
def test_a_wrong_idea_is_named_and_earns_nothing(code, mistake):
    result = judged(code)
    assert (result.mistake, result.score) == (mistake, 0), result
