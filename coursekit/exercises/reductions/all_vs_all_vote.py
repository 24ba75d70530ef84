"""The known mistakes in lesson 08's all-vs-all. `m` is the margins, `k` the number of classes."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations

import numpy as np

from coursekit.exercises.building import variants
from coursekit.exercises.reductions_mistakes import TIE_RULE, WRONG_AXIS, Array, last_argmax
from coursekit.reference import all_vs_all_tournament, all_vs_all_vote


def _pairs(n_classes: int) -> list[tuple[int, int]]:
    return list(combinations(range(n_classes), 2))


def count_votes(for_first: Array, for_second: Array, n_classes: int) -> Array:
    """The (n, K) tally, from what each pair's first and second class get, both (n, P)."""
    firsts, seconds = np.eye(n_classes)[np.transpose(_pairs(n_classes))]
    return for_first @ firsts + for_second @ seconds


def _votes(m: Array, k: int) -> Array:
    return count_votes(m > 0, m <= 0, k)


def _by_second_class(m: Array, k: int) -> Array:
    """The margins as read by someone who expects (0, 1), (0, 2), (1, 2), (0, 3), ..."""
    expected = sorted(_pairs(k), key=lambda pair: pair[::-1])
    return m[:, [expected.index(pair) for pair in _pairs(k)]]


def _knockout(m: Array, k: int, line_up: Callable[[list[int]], list[int]]) -> list[int]:
    """A tournament in which `line_up` arranges the classes that are left before each round."""
    champions = []
    for row in m:
        margin, left = dict(zip(_pairs(k), row)), list(range(k))
        while len(left) > 1:
            left = line_up(left)
            matches = [sorted(match) for match in zip(left[0::2], left[1::2])]
            losers = {b if margin[a, b] > 0 else a for a, b in matches}
            left = [c for c in left if c not in losers]
        champions.append(left[0])
    return champions


def _winner_stays_on(m: Array, k: int) -> list[int]:
    champions = []
    for row in m:
        margin, champion = dict(zip(_pairs(k), row)), 0
        for challenger in range(1, k):
            champion = champion if margin[champion, challenger] > 0 else challenger
        champions.append(champion)
    return champions


def _misread_matches(m: Array, k: int, column_of: Callable[[int, int], int]) -> list[int]:
    """A tournament whose columns come from `column_of(matches so far, place in the round)`."""
    champions = []
    for row in m:
        left = list(range(k))
        while len(left) > 1:
            places, played = range(0, len(left) - 1, 2), k - len(left)
            losers = {left[i + int(row[column_of(played + i // 2, i)] > 0)] for i in places}
            left = [c for c in left if c not in losers]
        champions.append(left[0])
    return champions


def _first_seen(m: Array, k: int) -> list[int]:
    ballots = np.where(m > 0, *np.transpose(_pairs(k)))
    return [Counter(row).most_common(1)[0][0] for row in ballots]


WRONG_MEMBER = (
    "A positive margin counts for the pair's second class in your function. It is the first "
    "class's win."
)
PAIR_ORDER = (
    "You take the columns in the order (0, 1), (0, 2), (1, 2), (0, 3). From four classes on, "
    "combinations differs: all the pairs with class 0 come first."
)
ZERO_MARGIN = "A margin of exactly 0 counts for the first class. Only a positive margin should."

VOTE = [
    *variants(
        "wrong-member",
        WRONG_MEMBER,
        lambda m, k: count_votes(m <= 0, m > 0, k).argmax(axis=1),
    ),
    *variants(
        "sums-margins",
        "You add up the margins, so one confident classifier can outweigh several others. In a "
        "vote each contest is worth 1.",
        lambda m, k: count_votes(m, -m, k).argmax(axis=1),
        lambda m, k: count_votes(np.maximum(m, 0), np.maximum(-m, 0), k).argmax(axis=1),
        lambda m, k: count_votes(np.maximum(m, 0), np.minimum(m, 0), k).argmax(axis=1),
    ),
    *variants(
        "second-never-votes",
        "Only a pair's first class ever gets a vote, so the last class cannot win. Who gets the "
        "vote when the margin is not positive?",
        lambda m, k: count_votes(m > 0, 0 * m, k).argmax(axis=1),
    ),
    *variants("pair-order", PAIR_ORDER, lambda m, k: all_vs_all_vote(_by_second_class(m, k), k)),
    *variants(
        "column-stuck",
        "Every pair reads the first column of margins. Does your column number ever move on?",
        lambda m, k: all_vs_all_vote(m[:, [0] * m.shape[1]], k),
    ),
    *variants(
        "tally-carried-over",
        "The votes of earlier examples are still in the tally when the next one is counted. Each "
        "example starts from zero.",
        lambda m, k: _votes(m, k).cumsum(axis=0).argmax(axis=1),
    ),
    *variants(
        "votes-overwritten",
        "A class's tally never gets past 1. Do you assign where you should add?",
        lambda m, k: (_votes(m, k) > 0).argmax(axis=1),
    ),
    *variants(
        "tally-returned",
        "You return numbers of votes. The answer is the class that has the most.",
        _votes,
        lambda m, k: _votes(m, k).max(axis=1),
    ),
    *variants("wrong-axis", WRONG_AXIS, lambda m, k: _votes(m, k).argmax(axis=0)),
    *variants(
        "column-for-class",
        "You return the column with the largest margin. A column stands for a pair of classes, "
        "and says only which of those two gets a vote.",
        lambda m, k: m.argmax(axis=1),
    ),
    *variants(
        "threshold-half",
        "You compare the margins with 0.5, as if they were probabilities. Their sign decides.",
        lambda m, k: all_vs_all_vote(m - 0.5, k),
    ),
    *variants("tie-rule", TIE_RULE, lambda m, k: last_argmax(_votes(m, k))),
    *variants(
        "tie-to-first-seen",
        "A tie goes to the class that got a vote first, as it does with a Counter or a dict that "
        "grows with the votes. It should go to the lowest class.",
        _first_seen,
    ),
    *variants(
        "tie-by-margins",
        "You settle a tie in votes by the sizes of the margins. That is a sensible rule, but here "
        "a tie goes to the lowest class.",
        lambda m, k: (_votes(m, k) + count_votes(m, -m, k) / 1000).argmax(axis=1),
    ),
    *variants("zero-margin", ZERO_MARGIN, lambda m, k: all_vs_all_vote(m >= 0, k)),
    *variants(
        "zero-abstains",
        "A margin of exactly 0 gives no vote to the pair's second class, and it should.",
        lambda m, k: count_votes(m > 0, m < 0, k).argmax(axis=1),
    ),
]

TOURNAMENT = [
    *variants("wrong-member", WRONG_MEMBER, lambda m, k: all_vs_all_tournament(m <= 0, k)),
    *variants(
        "votes-instead",
        "You count every pair's result, which is the vote. In a knockout a class that loses "
        "once is out, and most pairs never meet.",
        all_vs_all_vote,
    ),
    *variants(
        "winner-stays-on",
        "Your winner meets each remaining class in turn. That is a fair scheme, but not this "
        "one: with four classes, 2 plays 3 before either meets the winner of 0 and 1.",
        _winner_stays_on,
    ),
    *variants(
        "bye-dropped",
        "A class with no opponent drops out of your tournament. It should go on to the next round.",
        partial(_knockout, line_up=lambda left: left[: len(left) // 2 * 2]),
    ),
    *variants(
        "bye-to-first",
        "In a round with an odd number of classes, your first class sits out. The last one should.",
        partial(
            _knockout,
            line_up=lambda left: sorted(left)[len(left) % 2 :] + sorted(left)[: len(left) % 2],
        ),
    ),
    *variants(
        "one-round",
        "You return the winner of the very first match. Rounds go on until one class is left.",
        lambda m, k: np.where(m[:, 0] > 0, 0, 1),
    ),
    *variants(
        "column-by-position",
        "You choose a match's column by its place in the tournament. The column belongs to the "
        "two classes that are playing, wherever they meet.",
        partial(_misread_matches, column_of=lambda played, place: played),
        partial(_misread_matches, column_of=lambda played, place: place),
        partial(_misread_matches, column_of=lambda played, place: place // 2),
    ),
    *variants(
        "pair-order", PAIR_ORDER, lambda m, k: all_vs_all_tournament(_by_second_class(m, k), k)
    ),
    *variants("zero-margin", ZERO_MARGIN, lambda m, k: all_vs_all_tournament(m >= 0, k)),
]
