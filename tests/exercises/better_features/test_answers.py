"""Lesson 10's checks, on answers that are spelled as students spell them."""

import pytest

from coursekit.course import our_course
from tests.exercises.answers import run_cell, solved, verdict
from tests.exercises.better_features.right_answers import PRELUDE, RIGHT

COURSE = our_course()
NGRAMS = "def ngrams_up_to(t, n): return [' '.join(t[i:i + k]) for k in {} for i in {}]"
FREQUENT = "def features_in_enough_documents(d, m): return sorted({{f for f in sum(d, []) if {}}})"
TFIDF = """
def tfidf_from_training(T, X):
    W = X * (np.log((1 + len(T)) / (1 + {})) + 1)
    return W / {}
"""
LENGTHS = "np.linalg.norm(W, axis=1, keepdims=True)"
[NEGATION], [CHARACTERS] = RIGHT["mark_negation_scope"], RIGHT["padded_character_ngrams"]
WRONG = [
    ("last-run-missing", 0, NGRAMS.format("range(1, n + 1)", "range(len(t) - k)")),
    ("lengths-skipped", 0, NGRAMS.format("range(1, n)", "range(len(t) - k + 1)")),
    ("runs-past-the-end", 0, NGRAMS.format("range(1, n + 1)", "range(len(t))")),
    ("occurrences-counted", 0, FREQUENT.format("sum(d, []).count(f) >= m")),
    ("more-than", 0, FREQUENT.format("len([1 for doc in d if f in doc]) > m")),
    ("scope-never-ends", 0, NEGATION.replace('  prefix = ""', "  pass")),
    ("contractions-missed", 0, NEGATION.replace("[-3:]", "")),
    (
        "contraction-as-punctuation",
        0,
        NEGATION.replace("in tokens:", "in [t if t.isalpha() else ',' for t in tokens]:"),
    ),
    ("second-negator-marked", 0.5, NEGATION.replace("[token]", "[prefix + token]")),
    ("occurrences-for-documents", 0, TFIDF.format("T.sum(0)", LENGTHS)),
    ("idf-from-new-documents", 0, TFIDF.format("(X > 0).sum(0)", LENGTHS)),
    ("zero-over-zero", 0.5, TFIDF.format("(T > 0).sum(0)", LENGTHS)),
    ("short-word-lost", 0.5, CHARACTERS.replace(" or [word]", "")),
    (
        "long-enough-word-listed-whole",
        0,
        CHARACTERS.replace(" or [word]", " + [word] * (len(word) <= n)"),
    ),
    ("one-token-only", 0, CHARACTERS.replace("out +=", "out =")),
]


def judged(code, seed):
    exercise = COURSE.exercises[code.split()[1].partition("(")[0]]
    return verdict(exercise, run_cell(PRELUDE + code, solved(COURSE.lesson("10"))), seed)


@pytest.mark.parametrize(
    ("name", "n"), [(name, n) for name in RIGHT for n in range(len(RIGHT[name]))]
)
def test_another_spelling_is_accepted(name, n):
    result = judged(RIGHT[name][n], seed=1)
    assert result.status == "passed", result


@pytest.mark.parametrize(("mistake", "share", "code"), WRONG, ids=[row[0] for row in WRONG])
def test_a_mistake_is_named_however_it_is_spelled(mistake, share, code):
    result = judged(code, seed=1)
    assert (result.mistake, result.score) == (mistake, share * result.max_score), result
