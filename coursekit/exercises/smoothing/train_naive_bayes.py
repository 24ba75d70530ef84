"""The known mistakes in lesson 02's vocabulary and training. `y` is the labels, `a` alpha."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any

from coursekit.exercises.building import variants
from coursekit.exercises.smoothing_mistakes import seen_only
from coursekit.exercises.toy_text import Docs, mapped
from coursekit.reference import (
    build_vocabulary,
    class_priors,
    ml_likelihoods,
    smoothed_likelihoods,
    train_naive_bayes,
    word_counts,
)

Bag = dict[str, int]


def _tokens(docs: Docs) -> list[str]:
    return [word for tokens in docs for word in tokens]


VOCABULARY = [
    *variants(
        "repeats-kept",
        "A word is listed once for every time it occurs. How can you keep each only once?",
        lambda docs: sorted(_tokens(docs)),
        _tokens,
    ),
    *variants(
        "repeats-across-documents",
        "You remove repeats within each document, but not between them. How many sets do you need?",
        lambda docs: sorted(word for tokens in docs for word in set(tokens)),
    ),
    *variants(
        "not-sorted",
        "The words are right, and only their order is off. Which order does the docstring ask for?",
        lambda docs: list(dict.fromkeys(_tokens(docs))),
        lambda docs: [word for word, _ in Counter(_tokens(docs)).most_common()],
        lambda docs: build_vocabulary(docs)[::-1],
        lambda docs: sorted(build_vocabulary(docs), key=str.lower),
    ),
    *variants(
        "returns-set",
        "You have the right words, but in a set, which has no order. What turns it into a sorted "
        "list?",
        lambda docs: set(_tokens(docs)),
    ),
    *variants(
        "collects-characters",
        "You collect letters. Looping over a string, or updating a set with one, takes it apart. "
        "Are you one level too deep?",
        lambda docs: sorted(set("".join(_tokens(docs)))),
    ),
    *variants(
        "shared-words-only",
        "You keep only the words that occur in every document. Is one occurrence not enough?",
        lambda docs: sorted(set.intersection(*map(set, docs))),
    ),
    *variants(
        "filtered-by-count",
        "Whether you keep a word depends on how often it occurs. Which words does the docstring "
        "ask for?",
        lambda docs: sorted(word for word, n in Counter(_tokens(docs)).items() if n == 1),
        lambda docs: sorted(word for word, n in Counter(_tokens(docs)).items() if n > 1),
    ),
    *variants(
        "changes-case",
        "You lower-case the tokens, but here a capital makes another word. Can you keep each "
        "one as it is?",
        lambda docs: build_vocabulary(mapped(docs, str.lower)),
    ),
]


def _with_priors(priors: Callable[[Docs, list[str], float], Any]) -> Callable[..., Any]:
    return lambda docs, y, a: (priors(docs, y, a), train_naive_bayes(docs, y, a)[1])


def _with_likelihoods(each: Callable[[Bag, Docs, float], Any]) -> Callable[..., Any]:
    """Training in which `each(a class's counts, docs, alpha)` gives that class's likelihoods."""
    return lambda docs, y, a: (
        class_priors(y),
        {label: each(bag, docs, a) for label, bag in word_counts(docs, y).items()},
    )


def _token_shares(docs: Docs, y: list[str], a: float) -> dict[str, float]:
    return class_priors([label for tokens, label in zip(docs, y) for _ in tokens])


def _logs(value: Any) -> Any:
    return {k: _logs(v) for k, v in value.items()} if isinstance(value, dict) else math.log(value)


def _last_document_only(docs: Docs, y: list[str], a: float) -> Any:
    words = build_vocabulary(docs)
    return class_priors(y), {k: smoothed_likelihoods(Counter(d), words, a) for d, k in zip(docs, y)}


def _carrying_over(order: Callable[[Any], list[str]]) -> Callable[..., Any]:
    def train(docs: Docs, y: list[str], a: float) -> Any:
        counts, bag, likelihoods = word_counts(docs, y), Counter[str](), {}
        for label in order(counts):
            bag.update(counts[label])
            likelihoods[label] = smoothed_likelihoods(bag, build_vocabulary(docs), a)
        return class_priors(y), likelihoods

    return train


TRAINING = [
    *variants(
        "counts-carried-over",
        "Each class also gets the words of the classes before it. Where in your loop should the "
        "counts start afresh?",
        _carrying_over(sorted),
        _carrying_over(list),
    ),
    *variants(
        "vocabulary-per-class",
        "Each class has only its own words, so it would ignore the very words that speak against "
        "it. Which vocabulary should every class be smoothed over?",
        _with_likelihoods(lambda bag, docs, a: smoothed_likelihoods(bag, list(bag), a)),
        _with_likelihoods(lambda bag, docs, a: seen_only(bag, build_vocabulary(docs), a)),
    ),
    *variants(
        "vocabulary-with-repeats",
        "Your totals gain an alpha for every token of the training set. Does your vocabulary "
        "hold repeats?",
        _with_likelihoods(lambda bag, docs, a: smoothed_likelihoods(bag, _tokens(docs), a)),
    ),
    *variants(
        "alpha-ignored",
        "You always smooth with 1, whatever alpha is. Do you pass it on?",
        lambda docs, y, a: train_naive_bayes(docs, y, 1),
    ),
    *variants(
        "not-smoothed",
        "Your likelihoods are not smoothed, so alpha has no effect. Which exercise takes it?",
        lambda docs, y, a: (class_priors(y), ml_likelihoods(word_counts(docs, y))),
        lambda docs, y, a: (class_priors(y), word_counts(docs, y)),
        lambda docs, y, a: train_naive_bayes(docs, y, 0),
    ),
    *variants(
        "classes-pooled",
        "Every class gets the same likelihoods, from all the documents together. Whose counts "
        "should each class be given?",
        _with_likelihoods(
            lambda _, docs, a: smoothed_likelihoods(
                Counter(_tokens(docs)), build_vocabulary(docs), a
            )
        ),
    ),
    *variants(
        "last-document-only",
        "Each class's likelihoods come from its last document alone. Are all its documents "
        "counted before you smooth?",
        _last_document_only,
    ),
    *variants(
        "once-per-document",
        "A word counts only once in each document. What should a repeat add?",
        lambda docs, y, a: train_naive_bayes([sorted(set(d)) for d in docs], y, a),
    ),
    *variants(
        "priors-smoothed",
        "You smooth the priors too. Every class has a document, so none is 0. What is its plain "
        "share?",
        _with_priors(lambda docs, y, a: smoothed_likelihoods(Counter(y), sorted(set(y)), a)),
    ),
    *variants(
        "priors-from-tokens",
        "Your priors are shares of the tokens, which favours a class with long documents. What "
        "should they be shares of?",
        _with_priors(_token_shares),
    ),
    *variants(
        "uniform-priors",
        "Every class gets the same prior. Do you count all the labels, repeats included?",
        _with_priors(lambda docs, y, a: class_priors(sorted(set(y)))),
    ),
    *variants(
        "counts-for-priors",
        "Your priors are numbers of documents. What turns them into shares?",
        _with_priors(lambda docs, y, a: Counter(y)),
    ),
    *variants(
        "returns-logs",
        "You return logs, but log_score takes the logs itself. What are the probabilities?",
        lambda *args: tuple(map(_logs, train_naive_bayes(*args))),
        _with_priors(lambda docs, y, a: _logs(class_priors(y))),
        lambda docs, y, a: (class_priors(y), _logs(train_naive_bayes(docs, y, a)[1])),
    ),
]
