"""What several exercises of lesson 02 share."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import RandomState

from coursekit.checking import Kind
from coursekit.exercises.common.toy_text import CAPITALS, FIVE_REVIEWS, NO_TOKENS, Docs, mapped
from coursekit.reference import log_score, smoothed_likelihoods, train_naive_bayes

Bag = dict[str, int]
Model = dict[str, float]
Scorer = Callable[[list[str], float, Model], Any]

ALPHAS = [2, 0.5, 3, 0.1, 1.5, 0.25, 1]

PRIORS, LIKELIHOODS = train_naive_bayes(*FIVE_REVIEWS, 1)

TEST_REVIEW = ["predictable", "with", "no", "fun"]

FUN = {"fun": 0.2, "dull": 0.8}


def some_alpha(rng: RandomState) -> float:
    return ALPHAS[rng.randint(len(ALPHAS))]


def document_kinds(known: Callable[[Any], Any]) -> list[Kind]:
    """The edges of a document to score. `known(likelihoods)` gives the vocabulary."""
    return [
        Kind(
            "unknown-words",
            "documents with unknown words",
            lambda tokens, _, likelihoods: not set(tokens) <= set(known(likelihoods)),
            "An unknown word should add nothing to a score, as if it were not there. The words "
            "after it, and the prior, still count.",
        ),
        Kind(
            "long-documents",
            "long documents",
            lambda tokens, *_: len(tokens) > 100,
            "A product of so many probabilities underflows to 0, and so does exp of their log. "
            "Does every step stay in logs?",
        ),
        replace(NO_TOKENS, advice="With no words, the prior still counts."),
        CAPITALS,
    ]


def seen_only(counts: Bag, words: list[str], a: float) -> dict[str, float]:
    return {w: p for w, p in smoothed_likelihoods(counts, words, a).items() if w in counts}


# Below, `t` is the tokens, `p` the prior, and `m` the likelihoods.
def known_likelihoods(t: list[str], m: Model) -> list[float]:
    return [m[word] for word in t if word in m]


def log_likelihoods(t: list[str], m: Model) -> list[float]:
    return [math.log(value) for value in known_likelihoods(t, m)]


def product(t: list[str], p: float, m: Model) -> float:
    return p * math.prod(known_likelihoods(t, m))


# Slips that show in a score and in a prediction alike: an id, what to say, and the scorers.
SLIPS: list[tuple[str, str, list[Scorer]]] = [
    (
        "prior-left-out",
        "The prior has no effect on your score. What is the score before the first word?",
        [lambda t, p, m: sum(log_likelihoods(t, m))],
    ),
    (
        "prior-not-logged",
        "You add the prior itself to a sum of logs. What form must every factor be in before "
        "you add it?",
        [lambda t, p, m: p + sum(log_likelihoods(t, m))],
    ),
    (
        "prior-per-word",
        "The prior counts again for every word. How many times is a document's class chosen?",
        [
            lambda t, p, m: sum(value + math.log(p) for value in log_likelihoods(t, m)),
            lambda t, p, m: (
                math.log(p) + sum(value + math.log(p) for value in log_likelihoods(t, m))
            ),
        ],
    ),
    (
        "prior-multiplied",
        "You multiply the sum of logs by the prior, or by its log. What does a product turn into "
        "under a log?",
        [
            lambda t, p, m: p * sum(log_likelihoods(t, m)),
            lambda t, p, m: math.log(p) * sum(log_likelihoods(t, m)),
        ],
    ),
    (
        "sums-probabilities",
        "You add up the likelihoods themselves. Adding replaces multiplying only after which step?",
        [
            lambda t, p, m: p + sum(known_likelihoods(t, m)),
            lambda t, p, m: math.log(p) + sum(known_likelihoods(t, m)),
            lambda t, p, m: np.log(p * sum(known_likelihoods(t, m))),
            lambda t, p, m: math.log(p + sum(known_likelihoods(t, m))),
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
        [
            lambda t, p, m: (
                math.log(p) + sum(log_likelihoods(t, m)) / max(len(log_likelihoods(t, m)), 1)
            )
        ],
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


def all_tokens(docs: Docs) -> list[str]:
    return [word for tokens in docs for word in tokens]
