"""Answers to lesson 00 as students spell them: the right ones pass, and slips are named."""

import pytest

from coursekit.course import our_course
from tests.exercises.answers import diagnosed, run_cell

IMPORTS = "import re, statistics\nimport numpy as np\nfrom collections import Counter\n"
SCANNER = """
def tokenize(text):
    tokens, token = [], ""
    for char, after in zip(text.lower() + " ", text.lower()[1:] + "  "):
        if char.isalnum() or char == "_":
            token += char
        elif char == "'" and token and (after.isalnum() or after == "_"):
            token += char
        elif token:
            tokens.append(token)
            token = ""
    return tokens
"""
ANSWERS = [
    ("accuracy = lambda g, p: np.mean(np.array(g) == np.array(p))", None),
    ("accuracy = lambda g, p: 1 - sum(a != b for a, b in zip(g, p)) / len(p)", None),
    ("accuracy = lambda g, p: sum(a == b for a, b in zip(g, p))", "count-for-share"),
    ("accuracy = lambda g, p: np.mean(g == p)", "all-or-nothing"),
    (SCANNER, None),
    (r"""tokenize = lambda s: [t.lower() for t in re.findall(r"(?:\w|\b'\b)+", s)]""", None),
    (r"""tokenize = lambda s: re.sub(r"[^\w']|\B'|'\B", " ", s.lower()).split()""", None),
    ("tokenize = lambda s: s.lower().split()", "splits-on-spaces"),
    (r"""tokenize = lambda s: re.findall(r"[\w']+", s.lower())""", "outer-apostrophes"),
    (
        r"""tokenize = lambda s: re.findall(r"\b[\w']+\b", s.lower())""",
        "fails-on-outer-apostrophes",
    ),
    (
        "lexicon_rule = lambda t, x: ['negative', 'positive']"
        "[sum(t.count(w) * v for w, v in x.items()) > 0]",
        None,
    ),
    (
        "lexicon_rule = lambda t, x: ['negative', 'positive'][sum(x[w] for w in x if w in t) > 0]",
        "repeats-dropped",
    ),
    ("majority_label = lambda x: min(statistics.multimode(x))", None),
    ("majority_label = lambda x: Counter(sorted(x)).most_common(1)[0][0]", None),
    ("majority_label = lambda x: np.unique(x)[np.unique(x, return_counts=True)[1].argmax()]", None),
    ("majority_label = lambda x: Counter(x).most_common(1)[0][0]", "tie-to-first-seen"),
    ("bag_of_words = lambda t, v: [t.count(w) for w in v]", None),
    ("bag_of_words = lambda t, v: np.array([sum(w == x for x in t) for w in v], float)", None),
    ("bag_of_words = lambda t, v: [w in t for w in v]", "presence-only"),
]


@pytest.mark.parametrize(("code", "mistake"), ANSWERS)
def test_answer_gets_its_verdict(code, mistake):
    exercise = our_course().exercises[code.split("=")[0].split("(")[0].split()[-1]]
    result = diagnosed(exercise, run_cell(IMPORTS + code), seed=3)
    assert (result.status == "passed", result.mistake) == (mistake is None, mistake), result
