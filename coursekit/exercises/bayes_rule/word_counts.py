"""The known mistakes in lesson 01's counting exercises. `y` is the labels."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from coursekit.exercises.building import variants
from coursekit.exercises.toy_text import Docs, mapped
from coursekit.reference import class_priors, ml_likelihoods, word_counts

Bag = dict[str, int]
Counts = dict[str, Bag]


def _priors(formula: Callable[[int, list[str]], float]) -> Callable[[list[str]], Any]:
    """Priors from `formula(a label's count, all the labels)`."""
    return lambda y: {label: formula(n, y) for label, n in Counter(y).items()}


PRIORS = [
    *variants(
        "counts-for-shares",
        "You return how many documents each class has. A prior is a share. Of what?",
        _priors(lambda n, y: n),
    ),
    *variants(
        "shares-misplaced",
        "Your shares are right, but some go to the wrong labels. Are the labels and their counts "
        "listed in the same order?",
        lambda y: dict(zip(class_priors(y), class_priors(sorted(y)).values())),
        lambda y: dict(zip(sorted(set(y)), class_priors(y).values())),
    ),
    *variants(
        "uniform",
        "Every class gets the same prior, however many documents it has. Do you drop the repeats "
        "before counting, or never count past 1?",
        _priors(lambda n, y: 1 / len(set(y))),
        _priors(lambda n, y: 1 / len(y)),
    ),
    *variants(
        "divided-by-classes",
        "You divide by the number of classes. What is each count a part of?",
        _priors(lambda n, y: n / len(set(y))),
    ),
    *variants(
        "divided-by-largest",
        "You divide by the largest count, so the commonest class gets 1. What should all the "
        "classes together get?",
        _priors(lambda n, y: n / max(Counter(y).values())),
    ),
    *variants(
        "total-off-by-one",
        "Your denominator is one away from the number of documents. How do you count them?",
        _priors(lambda n, y: n / (len(y) - 1)),
        _priors(lambda n, y: n / (len(y) + 1)),
    ),
    *variants(
        "count-off-by-one",
        "Each class's count is off by one. What should it be just after you first meet its label?",
        _priors(lambda n, y: (n - 1) / len(y)),
        _priors(lambda n, y: (n + 1) / len(y)),
    ),
    *variants(
        "priors-smoothed",
        "You give every class one extra document. What is its plain share of the real ones?",
        _priors(lambda n, y: (n + 1) / (len(y) + len(set(y)))),
    ),
    *variants(
        "upside-down",
        "Your fraction is upside down, so rare classes get the most. Which number is the whole?",
        _priors(lambda n, y: len(y) / n),
    ),
    *variants(
        "odds",
        "You divide by the documents of the other classes, which gives odds. Which documents "
        "belong in a share's denominator?",
        _priors(lambda n, y: n / (len(y) - n)),
    ),
    *variants(
        "percentages",
        "You return percentages. What do probabilities add up to?",
        _priors(lambda n, y: 100 * n / len(y)),
    ),
    *variants(
        "last-run-only",
        "You count only neighbouring labels, so a later run of a label replaces an earlier one. "
        "What if the classes are interleaved?",
        lambda y: {label: len(list(run)) / len(y) for label, run in groupby(y)},
    ),
    *variants(
        "divided-repeatedly",
        "You divide a class's count once for each of its documents. Does the dividing loop run "
        "over all the labels, or over the distinct ones?",
        _priors(lambda n, y: n / len(y) ** n),
    ),
    *variants(
        "changes-case",
        "You lower-case the labels, which merges or renames classes. Can you keep them as given?",
        lambda y: class_priors(mapped(y, str.lower)),
    ),
]


def _pooled(docs: Iterable[Iterable[str]]) -> Bag:
    return Counter(word for tokens in docs for word in tokens)


def _recounted(change: Callable[[int], int]) -> Callable[[Docs, list[str]], Counts]:
    return lambda docs, y: {
        label: {word: change(n) for word, n in bag.items()}
        for label, bag in word_counts(docs, y).items()
    }


def _overwritten(docs: Docs, y: list[str]) -> Counts:
    counts: Counts = {}
    for tokens, label in zip(docs, y):
        counts.setdefault(label, {}).update(Counter(tokens))
    return counts


def _carried_over(docs: Docs, y: list[str]) -> Counts:
    return {label: _pooled(docs[: i + 1]) for i, label in enumerate(y)}


def _by_word(docs: Docs, y: list[str]) -> Counts:
    counts = word_counts(docs, y)
    return {w: {label: bag.get(w, 0) for label, bag in counts.items()} for w in _pooled(docs)}


def _last_runs(docs: Docs, y: list[str]) -> Counts:
    runs = groupby(zip(docs, y), key=lambda pair: pair[1])
    return {label: _pooled(tokens for tokens, _ in run) for label, run in runs}


def _without_first_documents(docs: Docs, y: list[str]) -> Counts:
    return word_counts([d if y[i] in y[:i] else [] for i, d in enumerate(docs)], y)


WORD_COUNTS = [
    *variants(
        "shared-counter",
        "Words from other classes' documents end up in a class's counts. Does each label have a "
        "counter of its own, which gets only that label's documents?",
        lambda docs, y: dict.fromkeys(y, _pooled(docs)),
        _carried_over,
    ),
    *variants(
        "last-document-only",
        "Each class keeps only its last document. When a label comes up again, what happens to "
        "the counts that it already has?",
        lambda docs, y: {label: Counter(tokens) for tokens, label in zip(docs, y)},
    ),
    *variants(
        "first-document-only",
        "Each class keeps only its first document. Do you count only when the label is new?",
        lambda docs, y: {label: Counter(docs[y.index(label)]) for label in y},
    ),
    *variants(
        "first-document-lost",
        "Each class's first document is not counted. After making a counter for a new label, do "
        "you go on to fill it?",
        _without_first_documents,
    ),
    *variants(
        "counts-overwritten",
        "A word's count in a later document replaces its count so far. A plain dict's update "
        "replaces, as = does. How can you add instead?",
        _overwritten,
    ),
    *variants(
        "last-run-only",
        "You start a class afresh whenever the label changes. What if the classes are interleaved?",
        _last_runs,
    ),
    *variants(
        "once-per-document",
        "A word counts only once in each document. What should a repeat add?",
        lambda docs, y: word_counts([list(dict.fromkeys(tokens)) for tokens in docs], y),
    ),
    *variants(
        "once-per-class",
        "Every count is 1: you record which words a class uses, but not how often. What should "
        "happen when a word comes up again?",
        _recounted(lambda n: 1),
    ),
    *variants(
        "count-off-by-one",
        "Every count is off by one. What should a word's count be just after you first meet it?",
        _recounted(lambda n: n - 1),
        _recounted(lambda n: n + 1),
    ),
    *variants(
        "repeats-squared",
        "A word that occurs twice in a document counts four times: you add its whole count at "
        "each occurrence. How much should one occurrence add?",
        lambda docs, y: word_counts([[w for w in d for _ in range(d.count(w))] for d in docs], y),
    ),
    *variants(
        "counts-characters",
        "You count letters. Looping over a string, or handing one to a Counter, takes it apart. "
        "Are you one level too deep?",
        lambda docs, y: word_counts([list("".join(tokens)) for tokens in docs], y),
    ),
    *variants(
        "classes-pooled",
        "You return one set of counts for all the documents. Where do the labels come in?",
        lambda docs, y: _pooled(docs),
    ),
    *variants(
        "totals-only",
        "You return each class's number of tokens. How many of them are each word?",
        lambda docs, y: {label: sum(bag.values()) for label, bag in word_counts(docs, y).items()},
    ),
    *variants(
        "nested-by-word",
        "Your outer keys are words and your inner keys are labels. Which should come first?",
        _by_word,
    ),
    *variants(
        "shares-for-counts",
        "You divide by each class's total. That is the next exercise. What are the raw counts?",
        lambda docs, y: ml_likelihoods(word_counts(docs, y)),
    ),
    *variants(
        "changes-case",
        "You lower-case the tokens, but here a capital makes another word. Can you count each "
        "one as it is?",
        lambda docs, y: word_counts(mapped(docs, str.lower), y),
    ),
]
