"""Lesson 08's checks, on answers that are spelled as students spell them."""

import pytest

from coursekit.course import our_course
from tests.exercises.answers import diagnosed, run_cell, solved
from tests.exercises.reductions.right_answers import PRELUDE, RIGHT

COURSE = our_course()
WRONG = [
    ("all_vs_all_vote", "tie-to-first-seen", 0.5, """
def all_vs_all_vote(margins, n_classes):
    pairs = list(combinations(range(n_classes), 2))
    tallies = [Counter(i if m > 0 else j for (i, j), m in zip(pairs, row)) for row in margins]
    return [max(tally, key=tally.get) for tally in tallies]
"""),
    ("all_vs_all_vote", "votes-overwritten", 0, """
def all_vs_all_vote(margins, n_classes):
    votes = np.zeros((n_classes, len(margins)))
    for (i, j), column in zip(combinations(range(n_classes), 2), margins.T):
        votes[i] = column > 0
        votes[j] = column <= 0
    return votes.argmax(0)
"""),
    ("ecoc_decode", "farthest", 0, """
def ecoc_decode(bits, code):
    return (bits @ code.T).argmin(1)
"""),
    ("code_distance", "half-the-distance", 0, """
def code_distance(code):
    d = min(np.count_nonzero(a - b) for a, b in combinations(code, 2))
    return d, int(d / 2)
"""),
]  # fmt: skip


def judged(name, code, seed):
    exercise = COURSE.exercises[name]
    namespace = run_cell(PRELUDE + code, solved(COURSE.lesson_of(exercise)))
    return diagnosed(exercise, namespace, seed)


def test_every_exercise_has_several_other_answers():
    exercises = COURSE.lesson("08").exercises
    assert all(len(RIGHT[exercise.id]) >= 2 for exercise in exercises)


@pytest.mark.parametrize(
    ("name", "n"), [(name, n) for name in RIGHT for n in range(len(RIGHT[name]))]
)
def test_another_spelling_is_accepted(name, n):
    for seed in (None, 1, 2, 3):
        result = judged(name, RIGHT[name][n], seed)
        assert result.status == "passed", result


@pytest.mark.parametrize(("name", "mistake", "share", "code"), WRONG, ids=[w[1] for w in WRONG])
def test_a_mistake_is_named_however_it_is_spelled(name, mistake, share, code):
    for seed in (None, 1):
        result = judged(name, code, seed)
        assert (result.mistake, result.score) == (mistake, share * COURSE.exercises[name].points)
