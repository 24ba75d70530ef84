"""Lesson 01: Bayes' rule, and the counts that estimate its parts."""

import math
from collections import Counter

import numpy as np


def posterior(priors: np.ndarray, likelihoods: np.ndarray) -> np.ndarray:
    """P(c | D) for every class c, by Bayes' rule.

    priors: (K,) array of P(c), one for each of K classes. It adds up to 1.
    likelihoods: (K,) array of P(D | c) for one document D. These need not add up to 1, and
        may be tiny or 0, but at least one class has a prior and a likelihood above 0.

    Either array may hold integers, such as [1, 0].
    Returns a new (K,) array that adds up to 1.
    Example: priors [0.1, 0.9] and likelihoods [0.6, 0.2] give [0.25, 0.75].
    """
    joint = priors * likelihoods
    return joint / joint.sum()


def class_priors(labels: list[str]) -> dict[str, float]:
    """Each class's share of the documents.

    labels: the class of each training document. There is at least one. Labels can be any
        strings, and are taken exactly as they are given.

    Returns {label: share}, with one entry for each label that occurs.
    Example: ["+", "-", "-", "-"] gives {"+": 0.25, "-": 0.75}.
    """
    return {label: count / len(labels) for label, count in Counter(labels).items()}


def word_counts(docs: list[list[str]], labels: list[str]) -> dict[str, dict[str, int]]:
    """How often each word occurs in the documents of each class.

    docs: a list of documents, each a list of tokens. A document may be empty, but every
        class has at least one token.
    labels: the class of each document, in the same order. The classes may be interleaved.

    Returns {label: {word: count}}. Every occurrence counts, repeats within a document too.
    Tokens are taken exactly as they are: "Fun" is not "fun". A word that a class never uses
    may be left out of that class's counts, or be there with 0.
    Example: docs [["fun", "fun"], ["dull"], ["fun"]] with labels ["+", "-", "+"] give
    {"+": {"fun": 3}, "-": {"dull": 1}}.
    """
    counts: dict[str, Counter[str]] = {label: Counter() for label in labels}
    for tokens, label in zip(docs, labels):
        counts[label].update(tokens)
    return {label: dict(bag) for label, bag in counts.items()}


def ml_likelihoods(counts: dict[str, dict[str, int]]) -> dict[str, dict[str, float]]:
    """The maximum likelihood estimate of P(word | class), for every class.

    counts: {label: {word: count}}, as word_counts returns it. Every class has at least one
        token.

    Returns a new {label: {word: probability}}, where the probability is the word's share of
    that class's tokens. A word that a class never uses may be left out, or be there with 0.
    Example: {"+": {"fun": 3, "film": 1}, "-": {"film": 2}} gives
    {"+": {"fun": 0.75, "film": 0.25}, "-": {"film": 1.0}}.
    """
    likelihoods = {}
    for label, bag in counts.items():
        total = sum(bag.values())
        likelihoods[label] = {word: count / total for word, count in bag.items()}
    return likelihoods


def sentence_probability(tokens: list[str], model: dict[str, float]) -> float:
    """The probability of a sentence under a unigram model.

    tokens: the sentence. Every occurrence of a word counts, and "Fun" is not "fun".
    model: {word: probability}. Use these as they are, whether or not they add up to 1.
        A word that is not in the model has probability 0.

    Returns the probability itself, not its log. A sentence with no tokens has probability 1.
    Example: ["fun", "film", "fun"] under {"fun": 0.5, "film": 0.2, "dull": 0.3} gives 0.05.
    """
    return math.prod((model.get(word, 0.0) for word in tokens), start=1.0)
