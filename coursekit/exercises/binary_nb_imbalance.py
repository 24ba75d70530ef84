"""The exercises of lesson 03 on unequal classes."""

import math
from itertools import pairwise

from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import Exercise, Kind
from coursekit.checking.declaring.comparison import COUNTS
from coursekit.checking.declaring.exercise import Arguments
from coursekit.exercises import binary_nb_complement_mistakes as complement_mistakes
from coursekit.exercises import binary_nb_precision_mistakes as precision_mistakes
from coursekit.exercises.toy_text import CAPITALS, draw, some_classes

Models = dict[str, dict[str, float]]
TOPICS = ["sport", "tech", "arts", "news"]
TERMS = ["goal", "chip", "film", "the"]


def _hits(gold: list[str], predicted: list[str], positive: str) -> int:
    return sum(truth == guess == positive for truth, guess in zip(gold, predicted))


def _predictions_case(rng: RandomState, size: int) -> Arguments:
    classes = some_classes(rng, size)
    while True:
        gold, predicted = (draw(rng, classes, 2 * size + 2) for _ in range(2))
        [positive] = draw(rng, classes, 1)
        if _hits(gold, predicted, positive):
            return gold, predicted, positive


def _counts_case(rng: RandomState, size: int) -> Arguments:
    labels = draw(rng, TOPICS, 3 + size // 5, repeats=False)
    tables = [draw(rng, TERMS[: 2 + size // 3], 1 + size // 2) for _ in labels]
    return ({k: {word: int(rng.randint(1, 7)) for word in t} for k, t in zip(labels, tables)},)


def _fits(tokens: list[str], models: Models) -> list[float]:
    """The log probability of the document under each model, lowest first."""
    return sorted(sum(math.log(m.get(token, 1)) for token in tokens) for m in models.values())


def _tied(tokens: list[str], models: Models) -> bool:
    lowest, second, *_ = _fits(tokens, models)
    return second - lowest < 1e-6


def _all_apart(tokens: list[str], models: Models) -> bool:
    """No two labels tie, even for an answer that takes the highest, or adds without logs."""
    sums = sorted(sum(model.get(token, 0) for token in tokens) for model in models.values())
    return all(b - a > 1e-6 for fits in (_fits(tokens, models), sums) for a, b in pairwise(fits))


def _complements_case(rng: RandomState, size: int) -> Arguments:
    words = TERMS[: 3 + size // 4]
    while True:
        models = {}
        for label in draw(rng, TOPICS, 2 + (size + 1) // 3, repeats=False):
            tenths = 1 + rng.multinomial(10 - len(words), rng.dirichlet([1] * len(words)))
            models[label] = {word: int(n) / 10 for word, n in zip(words, tenths)}
        tokens = draw(rng, [*words, *words, "new"], size + 2)
        if _all_apart(tokens, models):
            return tokens, models


PRECISION_RECALL_F1 = Exercise(
    reference.precision_recall_f1,
    points=3,
    examples={
        "two are missed": (["spam", "spam", "spam", "ham"], ["spam", "ham", "ham", "ham"], "spam"),
        "a false alarm": (["spam", "ham", "ham"], ["ham", "ham", "ham"], "ham"),
        "other classes confused": (["a", "b", "c", "c"], ["b", "a", "c", "a"], "c"),
        "a label inside another": (["ok", "not ok", "ok"], ["ok", "ok", "not ok"], "not ok"),
        "perfect": (["a", "b"], ["a", "b"], "b"),
        "one document": (["a"], ["a"], "a"),
        "never predicted": (["a", "b"], ["b", "b"], "a"),
        "never true": (["b", "b"], ["a", "b"], "a"),
        "in neither list": (["b", "c"], ["b", "b"], "a"),
        "always wrong": (["a", "b"], ["b", "a"], "a"),
    },
    generate=_predictions_case,
    hints=[
        "You need three counts: documents predicted positive, documents that truly are positive, "
        "and documents that are both.",
        "The last count is the numerator of both precision and recall. F1 is twice their product "
        "over their sum.",
        "Each of the three divisions can meet a zero. What are all three figures when there is no "
        "true positive?",
    ],
    why="Precision and recall share a numerator, and differ in what it is a share of. With no "
    "true positive all three figures are 0, and with one or more no denominator can be 0.",
    mistakes=precision_mistakes.PRECISION_RECALL,
    kinds=[
        Kind(
            "no-true-positives",
            "input with no true positives",
            lambda *arguments: not _hits(*arguments),
            "Any of the three denominators can be 0 then, and that figure should be 0.",
        ),
        Kind(
            "three-classes",
            "three or more classes",
            lambda gold, predicted, _: len({*gold, *predicted}) > 2,
            "Every label but `positive` is negative, and mixing two of those up is no error here.",
            edge=False,
        ),
    ],
)

COMPLEMENT_COUNTS = Exercise(
    reference.complement_counts,
    points=3,
    examples={
        "three classes": ({"a": {"goal": 3}, "b": {"vote": 2}, "c": {"goal": 1}},),
        "one word everywhere": ({"a": {"the": 1}, "b": {"the": 2}, "c": {"the": 4}},),
        "two classes": ({"a": {"goal": 3, "the": 1}, "b": {"the": 2}},),
        "two classes alike": ({"a": {"the": 2}, "b": {"the": 2}, "c": {"goal": 1}},),
        "a class with no words": ({"a": {"goal": 3}, "b": {}},),
        "capitals": ({"a": {"Bill": 3}, "b": {"bill": 2}, "c": {"Bill": 1}},),
    },
    generate=_counts_case,
    hints=[
        "For one label: start a new, empty table, and add in the table of every other label.",
        "That makes three loops: the label, the other label, and that one's words. A word may be "
        "in several tables, so add to its count and do not replace it.",
        "A shorter way: add up all the classes once, and take each label's own counts off that "
        "total. Counter objects can be added and subtracted.",
    ],
    why="Everything but one class is the total less that class, so the tables are added up only "
    "once. Subtracting Counters makes a new one and leaves both unchanged.",
    mistakes=complement_mistakes.COUNTS,
    kinds=[
        Kind(
            "empty-class",
            "a class with no words",
            lambda counts: not all(counts.values()),
            "Every label needs an entry, even when its own table or its complement is empty.",
        ),
        Kind(
            CAPITALS.id,
            CAPITALS.description,
            lambda counts: any(map(CAPITALS.applies, counts.values())),
            CAPITALS.advice,
        ),
    ],
    comparison=COUNTS,
)

_TWO = {"sport": {"goal": 0.1, "vote": 0.9}, "news": {"goal": 0.7, "vote": 0.3}}

COMPLEMENT_PREDICT = Exercise(
    reference.complement_predict,
    points=2,
    examples={
        "one word": (["goal"], _TWO),
        "an unknown word": (["late", "goal"], _TWO),
        "a repeat decides": (["vote", "vote", "goal"], _TWO),
        "a product is not a sum": (["goal", "vote"], _TWO),
        "a long document": (["goal", "vote"] * 1000, _TWO),
        "nothing known": (["late"], _TWO),
        "no tokens": ([], _TWO),
        "a tie for the lowest": (
            ["goal"],
            {"c": _TWO["sport"], "a": _TWO["news"], "b": _TWO["sport"]},
        ),
        "capitals": (["Goal", "vote"], _TWO),
    },
    generate=_complements_case,
    hints=[
        "Score the document under each label's table, as log_score did, but with no prior.",
        "Then take the label with the lowest score. Going through the labels in sorted order, and "
        "replacing the best only by a strictly lower score, settles the ties.",
    ],
    why="Each table describes everything but its label, so the worst fit marks the best label. "
    "min keeps the first of equal items, which after sorting is the first in the alphabet.",
    mistakes=complement_mistakes.PREDICT,
    kinds=[
        Kind("ties", "ties", _tied, "Of the tied labels, the first in the alphabet wins."),
        Kind(
            "long-documents",
            "long documents",
            lambda tokens, _: len(tokens) > 100,
            "Their probabilities underflow to 0, and their logs lie far below 0.",
        ),
        CAPITALS,
    ],
)
