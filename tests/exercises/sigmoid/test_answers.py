"""Answers to lesson 04 as students spell them: right, nearly right and wrong."""

import pytest

from coursekit.course import our_course
from tests.exercises.answers import diagnosed, run_cell, solved
from tests.exercises.sigmoid.right_answers import PRELUDE, RIGHT

FEATURES = """def review_features(text, pos, neg, pro):
    t = {}
    return [sum(w in pos for w in t), sum(w in neg for w in t), {}, sum(w in pro for w in t),
            {}, {}]"""
TOKENS, NO, MARK, LENGTH = "tokenize(text)", "'no' in t", "'!' in text", "np.log(len(t))"


def judged(code):
    exercise = our_course().exercises[code.split()[1].partition("(")[0]]
    namespace = solved(our_course().lesson_of(exercise))
    return diagnosed(exercise, run_cell(PRELUDE + code, namespace), seed=3)


@pytest.mark.parametrize("code", [code for codes in RIGHT.values() for code in codes])
def test_any_right_spelling_passes(code):
    assert judged(code).status == "passed"


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        (FEATURES.format(TOKENS, NO, MARK, LENGTH), "fails-on-no-tokens"),
        ("def sigmoid(z): return np.e**z / (np.e**z + 1)", "infinity-over-infinity"),
        ("def sigmoid(z): return 1 / (1 + np.exp(-np.atleast_1d(z)))", "fails-on-one-number"),
        ("def decide(X, w, b): return predict_proba(X, w, b) >= 0.5", "tie-to-one"),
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
    ],
)
def test_a_wrong_idea_is_named_and_earns_nothing(code, mistake):
    result = judged(code)
    assert (result.mistake, result.score) == (mistake, 0), result
