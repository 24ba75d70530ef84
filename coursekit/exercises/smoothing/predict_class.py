"""The known mistakes in scoring and predicting, in lesson 02.

In the wrong functions, `t` is the tokens, `p` the prior or priors, and `m` the likelihoods.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from coursekit.exercises.building import variants
from coursekit.exercises.toy_text import mapped
from coursekit.reference import log_score, predict_class

Model = dict[str, float]
Scorer = Callable[[list[str], float, Model], Any]


def _known(t: list[str], m: Model) -> list[float]:
    return [m[word] for word in t if word in m]


def _logs(t: list[str], m: Model) -> list[float]:
    return [math.log(value) for value in _known(t, m)]


def _product(t: list[str], p: float, m: Model) -> float:
    return p * math.prod(_known(t, m))


def _unknown_as(value: float) -> Scorer:
    return lambda t, p, m: math.log(p) + sum(np.log(m.get(word, value)) for word in t)


def _stopping_at_unknown(t: list[str], p: float, m: Model) -> float:
    return log_score(t[: [*(word in m for word in t), False].index(False)], p, m)


# Slips that show in a score and in a prediction alike: an id, what to say, and the scorers.
SLIPS: list[tuple[str, str, list[Scorer]]] = [
    (
        "prior-left-out",
        "The prior has no effect on your score. What is the score before the first word?",
        [lambda t, p, m: sum(_logs(t, m))],
    ),
    (
        "prior-not-logged",
        "You add the prior itself to a sum of logs. What form must every factor be in before "
        "you add it?",
        [lambda t, p, m: p + sum(_logs(t, m))],
    ),
    (
        "prior-per-word",
        "The prior counts again for every word. How many times is a document's class chosen?",
        [
            lambda t, p, m: sum(value + math.log(p) for value in _logs(t, m)),
            lambda t, p, m: math.log(p) + sum(value + math.log(p) for value in _logs(t, m)),
        ],
    ),
    (
        "prior-multiplied",
        "You multiply the sum of logs by the prior, or by its log. What does a product turn into "
        "under a log?",
        [lambda t, p, m: p * sum(_logs(t, m)), lambda t, p, m: math.log(p) * sum(_logs(t, m))],
    ),
    (
        "sums-probabilities",
        "You add up the likelihoods themselves. Adding stands in for multiplying only after "
        "which step?",
        [
            lambda t, p, m: p + sum(_known(t, m)),
            lambda t, p, m: math.log(p) + sum(_known(t, m)),
            lambda t, p, m: np.log(p * sum(_known(t, m))),
            lambda t, p, m: math.log(p + sum(_known(t, m))),
        ],
    ),
    (
        "repeats-dropped",
        "A repeated word counts only once in your score. Does your loop run over the tokens, or "
        "over distinct words?",
        [lambda t, p, m: log_score(list(dict.fromkeys(t)), p, m)],
    ),
    (
        "averages-words",
        "You average over the words, so a long document holds no more evidence than a short "
        "one. What does the formula do with their logs?",
        [lambda t, p, m: math.log(p) + sum(_logs(t, m)) / max(len(_logs(t, m)), 1)],
    ),
    (
        "unknown-word-crashes",
        "An unknown word raises a KeyError. What should happen to it instead?",
        [lambda t, p, m: math.log(p) + sum(math.log(m[word]) for word in t)],
    ),
    (
        "changes-case",
        "You lower-case the tokens, but here a capital makes another word. Can you look each "
        "one up as it is?",
        [lambda t, p, m: log_score(mapped(t, str.lower), p, m)],
    ),
]

LOG_SCORE = [
    *[mistake for id, text, scorers in SLIPS for mistake in variants(id, text, *scorers)],
    *variants(
        "underflows",
        "You multiply first and take the log afterwards. On a long document the product has "
        "underflowed to 0 by then. How can you take the logs first?",
        lambda t, p, m: math.log(_product(t, p, m)),
        lambda t, p, m: np.log(_product(t, p, m)),
    ),
    *variants(
        "no-log",
        "You return the product itself, which underflows on a long document. What is its log?",
        _product,
    ),
    *variants(
        "multiplies-logs",
        "You multiply the logs. What does a product turn into under a log?",
        lambda t, p, m: math.log(p) * math.prod(_logs(t, m)),
        lambda t, p, m: math.log(p) + math.prod(_logs(t, m)),
    ),
    *variants(
        "log-of-one-plus",
        "You take the log of 1 plus each probability, as log1p does. They are all above 0 "
        "already. Does anything need adding?",
        lambda t, p, m: math.log(p) + sum(map(math.log1p, _known(t, m))),
        lambda t, p, m: math.log1p(p) + sum(map(math.log1p, _known(t, m))),
    ),
    *variants(
        "prior-subtracted",
        "One of the log prior and the log likelihoods has the wrong sign. The prior and the "
        "likelihoods are multiplied. What happens to their logs?",
        lambda t, p, m: sum(_logs(t, m)) - math.log(p),
        lambda t, p, m: math.log(p) - sum(_logs(t, m)),
    ),
    *variants(
        "count-inside-log",
        "You multiply a word's likelihood by its count inside the log. A word that occurs twice "
        "is two factors. Where does the count belong?",
        lambda t, p, m: math.log(p) + sum(math.log(m[w] * t.count(w)) for w in m if w in t),
    ),
    *variants(
        "whole-vocabulary",
        "You add a term for every word of the vocabulary, whatever the document is. What should "
        "your loop run over?",
        lambda t, p, m: log_score(list(m), p, m),
    ),
    *variants(
        "likelihoods-rescaled",
        "You rescale the likelihoods to add up to 1. What happens if you use them as they are?",
        lambda t, p, m: log_score(t, p, {w: value / sum(m.values()) for w, value in m.items()}),
    ),
    *variants(
        "unknown-word-penalised",
        "An unknown word lowers your score. It is evidence for no class. What should it add?",
        *[_unknown_as(10.0**-power) for power in range(3, 13)],
        _unknown_as(0),
    ),
    *variants(
        "stops-at-unknown-word",
        "You stop at the first unknown word. What about the words after it?",
        _stopping_at_unknown,
    ),
]


def _scores(t: list[str], p: Model, m: dict[str, Model], scorer: Scorer = log_score) -> Model:
    return {label: scorer(t, p[label], m[label]) for label in p}


def _best(scores: Model, order: Callable[[Model], Any] = sorted) -> str:
    return max(order(scores), key=lambda label: scores[label])


def _predicting_with(scorer: Scorer, order: Callable[[Model], Any] = sorted) -> Callable[..., str]:
    return lambda t, p, m: _best(_scores(t, p, m, scorer), order)


PREDICTION = [
    *[
        mistake
        for id, text, scorers in SLIPS
        if id != "prior-multiplied"  # its winners are too like those of picking the lowest score
        for mistake in variants(id, text, *map(_predicting_with, scorers))
    ],
    *variants(
        "lowest-score",
        "You pick the class with the lowest score. Log scores are negative. Which is the more "
        "probable, -3 or -9?",
        _predicting_with(lambda t, p, m: -log_score(t, p, m)),
    ),
    *variants(
        "returns-score",
        "You return scores. Which label has the best one?",
        lambda *args: max(_scores(*args).values()),
        _scores,
        lambda *args: (predict_class(*args), max(_scores(*args).values())),
    ),
    *variants(
        "returns-position",
        "You return the winner's position. Which label stands there?",
        lambda t, p, m: sorted(p).index(predict_class(t, p, m)),
        lambda t, p, m: list(p).index(predict_class(t, p, m)),
    ),
    *variants(
        "scores-not-compared",
        "Your winner depends on the labels' names or order, never on the scores. Does your best "
        "score start at 0, which no log score beats, or never get updated? Or does max compare "
        "the labels themselves?",
        lambda t, p, m: max(p),
        lambda t, p, m: min(p),
        lambda t, p, m: [*p][0],
        lambda t, p, m: [*p][-1],
    ),
    *variants(
        "no-winner",
        "No class ever wins, and you return an empty string. Does your best score start at 0, "
        "which no log score beats?",
        lambda t, p, m: "",
    ),
    *variants(
        "two-classes-only",
        "You compare only two of the classes. What if there are three, or ten?",
        lambda t, p, m: predict_class(t, {label: p[label] for label in sorted(p)[:2]}, m),
        lambda t, p, m: predict_class(t, {label: p[label] for label in list(p)[:2]}, m),
    ),
    *variants(
        "prior-only",
        "You always pick the class with the highest prior. Where do the words come in?",
        lambda t, p, m: _best(p),
    ),
    *variants(
        "paired-by-position",
        "You pair priors with likelihoods by position, but the two dicts may be in different "
        "orders. How else can you find a class's entry?",
        lambda t, p, m: predict_class(t, p, dict(zip(p, m.values()))),
        lambda t, p, m: predict_class(t, dict(zip(m, p.values())), m),
    ),
    *variants(
        "underflows",
        "You compare products, and on a long document they all underflow to 0 and tie. Which "
        "exercise avoids that?",
        _predicting_with(_product),
    ),
    *variants(
        "tie-rule",
        "Your scores pick the right class, but a tie does not go to the label that sorts first. "
        "In which order do you meet the labels, and does an equal score replace the best?",
        _predicting_with(log_score, list),
        _predicting_with(log_score, reversed),
        _predicting_with(log_score, lambda scores: sorted(scores, reverse=True)),
    ),
]
