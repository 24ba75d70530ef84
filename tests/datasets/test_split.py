from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursekit.datasets.splits import make_dataset
from coursekit.errors import CourseError
from tests.datasets.files import contents


def examples(*sizes):
    return [(f"{k} {i}", f"class {k}") for k, size in enumerate(sizes) for i in range(size)]


def parts(data):
    return data.train, data.dev, data.test


def test_each_class_is_split_70_10_20_and_the_seed_decides_how():
    data = make_dataset("x", examples(100, 10), 0, None)
    assert [sorted(Counter(p.labels).values()) for p in parts(data)] == [[7, 70], [1, 10], [2, 20]]
    assert data.test.docs == make_dataset("x", examples(100, 10)[::-1], 0, None).test.docs
    assert set(data.test.docs) != set(make_dataset("x", examples(100, 10), 1, None).test.docs)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.integers(3, 60), min_size=2, max_size=5), st.integers(15, 200))
def test_nothing_is_lost_or_shared_and_a_limit_only_shortens_the_parts(sizes, limit):
    whole, cut = (make_dataset("x", examples(*sizes), 0, n) for n in (None, limit))
    assert contents(whole) == sorted(examples(*sizes))
    assert len(contents(cut)) == min(limit, sum(sizes))
    for long, short in zip(parts(whole), parts(cut)):
        assert set(short.docs) <= set(long.docs)
        assert sorted(set(short.labels)) == cut.classes
        assert [cut.classes[k] for k in short.y] == short.labels


def test_repeats_are_removed_and_contradictions_left_out():
    extra = [("0  1\n", "class 0"), ("both", "class 0"), ("both", "class 1")]
    data = make_dataset("x", examples(3, 3) + extra, 0, None)
    assert (len(contents(data)), data.duplicates, data.conflicts) == (6, 2, 1)


def test_a_limit_that_is_too_small_says_what_would_do():
    with pytest.raises(CourseError, match="at least limit=6"):
        make_dataset("x", examples(9, 9), 0, 5)
