"""The numbers and claims in lesson 08's prose. The lesson runs on answers that return lists."""

from math import comb

import numpy as np
import pytest

from coursekit.exercises.reductions.all_vs_all_vote import count_votes
from coursekit.figures import reductions as plots
from coursekit.reference import (
    all_vs_all_tournament,
    all_vs_all_vote,
    code_distance,
    one_vs_all_targets,
)
from tests.exercises.reductions import right_answers
from tests.lessons.running import worked

VOTE, TOURNAMENT = "all-vs-all, vote", "all-vs-all, tournament"
ONLY_YES, CODES = "one-vs-all, only yes", "output codes"


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return worked("08", tmp_path_factory.mktemp("08"), right_answers)


@pytest.mark.parametrize(
    ("row", "tally", "outputs"),
    [
        ([-0.5, 2, 1, -1, 0.5, -3], [2, 2, 1, 1], (0, 1)),
        ([1, 1, -0.5, 4, 3, -1], [2, 2, 0, 2], (0, 3)),
    ],
    ids=["the article", "the written question"],
)
def test_the_two_schemes_disagree(row, tally, outputs):
    margins = np.array([row])
    assert count_votes(margins > 0, margins <= 0, 4).tolist() == [tally]
    assert (*all_vs_all_vote(margins, 4), *all_vs_all_tournament(margins, 4)) == outputs


def test_the_model_answers_summed_margins():
    margins = np.array([[1, 1, -0.5, 4, 3, -1]])
    assert count_votes(margins, -margins, 4).tolist() == [[1.5, 6, -6, -1.5]]


def test_the_decoding_table(lesson):
    received = [-1, -1, 1, -1, 1, 1, 1]
    assert (lesson["demo_every_split"](4) != received).sum(axis=1).tolist() == [3, 1, 3, 5]


def test_how_many_classifiers(lesson):
    assert [lesson["demo_every_split"](k).shape[1] for k in (3, 4, 5, 10)] == [3, 7, 15, 511]
    assert lesson["digit_code"].shape == (10, 40) and lesson["news_X"].shape[1] == 1000
    assert comb(150, 2) == 11_175


@pytest.mark.parametrize("n_classes", [2, 4, 10])
def test_one_vs_all_has_distance_2(n_classes):
    assert code_distance(one_vs_all_targets(np.arange(n_classes), n_classes)) == (2, 0)


def test_yes_and_no_leave_gaps(lesson):
    assert (
        0
        < np.mean(lesson["toy_classes"] == plots.NO_YES)
        < np.mean(lesson["toy_classes"] == plots.SEVERAL_YES)
    )


def test_one_vs_all_never_predicts_the_middle_of_the_row(lesson):
    assert set(lesson["demo_regions"]["One-vs-all"]) == {0, 1, 3, 4}
    _, says_yes, one_vs_all, softmax = lesson["demo_counted"].values()
    assert set(lesson["demo_y"][says_yes]) == {0, 4}
    assert (one_vs_all == (lesson["demo_y"] != 2)).all() and softmax.all()


@pytest.mark.parametrize(
    ("layout", "surrounded"),
    [("three corners", []), ("five in a row", [1, 2, 3]), ("one in the middle", [4])],
)
def test_what_to_notice_in_the_regions(lesson, layout, surrounded):
    X, y = plots.clusters(layout)
    found = lesson["demo_every_method"](X, y, np.vstack([X, plots.GRID]))
    right = {name: (answer[: len(y)] == y) for name, answer in found.items()}
    assert right[VOTE].all() and np.array_equal(found[VOTE], found[TOURNAMENT])
    inner = np.isin(y, surrounded)
    assert not right[ONLY_YES][inner].any() and right[CODES][inner].sum() <= inner.sum() / 10
    if layout == "three corners":  # every gap is a tie, which class 0 or 1 wins
        gaps = found[ONLY_YES] < 0
        assert set(np.array(found[CODES])[gaps]) == {0, 1}


def test_what_the_table_shows(lesson):
    digits, news = lesson["digit_errors"], lesson["news_errors"]
    assert {digits[name] for name in ("one-vs-all", VOTE, TOURNAMENT)} == {3, 4}
    assert {news[name] for name in ("one-vs-all", VOTE, TOURNAMENT, CODES)} == {2, 3}
    assert digits[CODES] == 13
    for errors in (digits, news):
        assert np.ptp([errors[n] for n in ("one-vs-all", VOTE, "softmax", "multiclass SVM")]) <= 3
        assert errors[ONLY_YES] > max(errors[n] for n in ("one-vs-all", VOTE, TOURNAMENT, CODES))
        assert errors["one-vs-all"] == errors["scikit-learn one-vs-rest"]
        assert errors[VOTE] == errors["scikit-learn one-vs-one"]


def test_codes_would_win_if_errors_were_independent(lesson):
    hamming, soft, moved = (np.array(curve) for curve in lesson["digit_curves"].values())
    assert hamming[0] < hamming[-1] and (hamming <= soft).all() and (hamming < soft).sum() >= 3
    assert soft.max() < lesson["digit_one_vs_all"] < moved[-2] == moved[-1] == 1
