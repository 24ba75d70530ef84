"""Which kinds a request means, and which comes next."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from coursekit.errors import CourseError
from coursekit.problems.choosing import choose, kinds_of, series
from coursekit.problems.lessons import KINDS, LESSON_OF


@pytest.mark.parametrize("asked", ["02", "2", 2, " 02 ", "02_smoothing", "02_smoothing.ipynb"])
def test_one_lesson(asked):
    assert kinds_of(asked) == KINDS["02"]


@pytest.mark.parametrize("asked", [["02-03"], ["3 – 2"], ["02, 03"], [3, 2], [["02", "03"]]])
def test_several_lessons(asked):
    assert kinds_of(*asked) == KINDS["02"] + KINDS["03"]


@pytest.mark.parametrize("asked", ["00", "09", "03b", "03b_numpy_primer", "1-2-3", "?", -2, None])
def test_anything_else_is_told_what_there_is(asked):
    with pytest.raises(CourseError, match="from 01 to 08"):
        kinds_of(asked)


def test_what_went_wrong_comes_more_often_and_the_latest_result_counts_most():
    kinds, rng = KINDS["03"], Random(0)
    histories = [[False, False], [True, False], [False, True], [True, True]]
    results = {kind.id: history for kind, history in zip(kinds, histories)}
    counts = Counter(choose(kinds, results, rng) for _ in range(3000))
    assert counts[kinds[0]] > counts[kinds[1]] > counts[kinds[2]] > counts[kinds[3]] > 0


def test_a_failing_exercise_favours_its_kind():
    kinds, rng = KINDS["04"], Random(0)
    counts = Counter(choose(kinds, {}, rng, failing={"decide"}).id for _ in range(1000))
    assert counts["boundary"] > 1.5 * counts["odds"]


def test_a_kind_follows_itself_only_if_it_is_alone():
    kinds, rng = KINDS["01"], Random(0)
    assert kinds[0] not in {choose(kinds, {}, rng, last=kinds[0]) for _ in range(50)}
    assert choose(kinds[:1], {}, rng, last=kinds[0]) is kinds[0]


def test_a_series_takes_the_lessons_in_turn_and_has_every_kind_before_any_repeats():
    drawn = [kind for kind, _ in islice(series(kinds_of(), 1), len(kinds_of()))]
    assert [LESSON_OF[kind.id] for kind in drawn[:8]] == list(KINDS)
    assert set(drawn) == set(kinds_of())
