import pytest

from coursekit.course import our_course
from tests.exercises.answers import diagnosed, run_cell
from tests.exercises.your_own_data.right_answers import RIGHT


def judged(code, seed):
    name = code.split("def ")[1].partition("(")[0]
    return diagnosed(our_course().exercises[name], run_cell("import numpy as np\n" + code), seed)


@pytest.mark.parametrize("code", [code for codes in RIGHT.values() for code in codes])
def test_right_answers_in_other_spellings_pass(code):
    assert judged(code, seed=3).status == "passed"


@pytest.mark.parametrize(
    ("code", "mistake", "score"),
    [
        (
            "def confusion_matrix(g, p, k):\n c = np.zeros((k, k))\n c[g, p] += 1\n return c",
            "repeats-lost",
            0,
        ),
        (
            "def macro_f1(c): return np.mean(2 * np.diag(c) / (c.sum(0) + c.sum(1)))",
            "fails-on-zero-f1",
            1,
        ),
        (
            "def paired_bootstrap(a, b, rows):\n lead = a.mean() - b.mean()\n"
            " return np.mean([a[r].mean() - b[r].mean() >= 2 * lead for r in rows])",
            "rounded-accuracies",
            1.5,
        ),
    ],
)
def test_likely_slips_get_one_verdict_whatever_the_seed(code, mistake, score):
    results = [judged(code, seed) for seed in (None, 1, 2, 3)]
    assert {(result.mistake, result.score) for result in results} == {(mistake, score)}
