"""The known mistakes in lesson 01's two formulas. `p` is the priors, and `q` the likelihoods."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from coursekit.exercises.building import variants
from coursekit.exercises.toy_text import mapped
from coursekit.reference import sentence_probability

Model = dict[str, float]


def bad_total(probabilities: Iterable[float]) -> str | None:
    """The symptom of a distribution that is not one."""
    total = sum(probabilities)
    return f"Your probabilities add up to {total:.4g}." if abs(total - 1) > 0.001 else None


def _scaled(values: np.ndarray) -> np.ndarray:
    return values / values.sum()


POSTERIOR = [
    *variants(
        "not-normalised",
        "You stop at the numerator of Bayes' rule, prior times likelihood. That is enough to "
        "pick a winner, but it is not yet P(c | d). What is P(d)?",
        lambda p, q: p * q,
    ),
    *variants(
        "prior-left-out",
        "The priors have no effect on your result, as if every class were equally common. Where "
        "does P(c) enter Bayes' rule?",
        lambda p, q: _scaled(q),
        lambda p, q: q,
        lambda p, q: q / (p @ q),
    ),
    *variants(
        "likelihood-left-out",
        "Your result is the prior: the document has changed nothing. Where does P(d | c) enter?",
        lambda p, q: p,
    ),
    *variants(
        "prior-added",
        "You add the prior to the likelihood. The numerator is the probability that the class is "
        "chosen and then writes this document. How do those two steps combine?",
        lambda p, q: _scaled(p + q),
        lambda p, q: p + q,
    ),
    *variants(
        "evidence-unweighted",
        "You divide by the sum of the likelihoods. In P(d), each class's likelihood counts only "
        "as much as that class is common. What should weight each term?",
        lambda p, q: p * q / q.sum(),
        lambda p, q: p * q / q.mean(),
    ),
    *variants(
        "evidence-added",
        "Your denominator adds the priors to the likelihoods. How is each term of P(d) related "
        "to that class's numerator?",
        lambda p, q: p * q / (p + q).sum(),
    ),
    *variants(
        "divided-by-largest",
        "You divide by the largest numerator, so the best class always gets 1. Which number "
        "would make all the classes together add up to 1?",
        lambda p, q: p * q / (p * q).max(),
    ),
    *variants(
        "divided-by-classes",
        "The number of classes has got into your denominator. P(d) is a total over the classes, "
        "with no averaging. What would make your result add up to 1?",
        lambda p, q: p * q / len(p),
        lambda p, q: p * q / (p * q).mean(),
    ),
    *variants(
        "euclidean-norm",
        "You scale the numerators so that their squares add up to 1, as a vector's norm does. "
        "What must be true of probabilities?",
        lambda p, q: p * q / np.linalg.norm(p * q),
    ),
    *variants(
        "softmax-of-products",
        "You exponentiate the numerators before scaling them. They are probabilities already, "
        "not logs. Would scaling alone do?",
        lambda p, q: _scaled(np.exp(p * q)),
    ),
    *variants(
        "logs-normalised",
        "You scale the logs of the numerators to add up to 1, which puts the worst class first. "
        "Does Bayes' rule need a log at all?",
        lambda p, q: _scaled(np.log(p * q)),
    ),
    *variants(
        "prior-divided",
        "You divide one of prior and likelihood by the other. A class should gain from being "
        "common, and also from explaining the document well. Which operation does both?",
        lambda p, q: _scaled(q / p),
        lambda p, q: _scaled(p / q),
    ),
    *variants(
        "prior-twice",
        "The prior counts twice in your numerator. How many times is the class chosen?",
        lambda p, q: _scaled(p * p * q),
        lambda p, q: p * p * q / (p @ q),
    ),
    *variants(
        "running-total",
        "You divide each class by the total so far, so the first always gets 1. Is P(d) complete "
        "before you use it?",
        lambda p, q: p * q / np.cumsum(p * q),
    ),
    *variants(
        "returns-evidence",
        "You return P(d), the sum over all classes, as one number. That is the denominator. "
        "What goes on top, for each class?",
        lambda p, q: p @ q,
    ),
    *variants(
        "returns-winner",
        "You return only the best class, or its probability. What is the posterior of each class?",
        lambda p, q: np.argmax(p * q),
        lambda p, q: _scaled(p * q).max(),
    ),
    *variants(
        "upside-down",
        "Your fraction is upside down, with P(d) on top. Which part is shared by all the classes?",
        lambda p, q: (p @ q) / (p * q),
    ),
]


def _each(tokens: list[str], model: Model, missing: float = 0.0) -> list[float]:
    return [model.get(word, missing) for word in tokens]


def _log(value: float) -> float:
    return math.log(value) if value else -math.inf


def _missing_as(value: float) -> Callable[[list[str], Model], float]:
    return lambda tokens, model: math.prod(_each(tokens, model, value))


SENTENCE = [
    *variants(
        "adds-probabilities",
        "You add the words' probabilities, so a longer sentence gets more probable. The sentence "
        "needs its first word and its second and its third. How does 'and' combine them?",
        lambda t, m: sum(_each(t, m)),
        lambda t, m: 1 + sum(_each(t, m)),
    ),
    *variants(
        "averages-probabilities",
        "You take an average over the words. Every further word should make the sentence less "
        "probable. What is the chance of all these draws together?",
        lambda t, m: np.mean(_each(t, m)),
        lambda t, m: sentence_probability(t, m) ** (1 / len(t)),
    ),
    *variants(
        "always-zero",
        "You get 0 even when every word has a probability. Does your product start from 0, or "
        "does each lookup miss its word?",
        lambda t, m: 0.0,
    ),
    *variants(
        "returns-log",
        "You return the log of the probability. Logs come in the next lesson. What is the "
        "probability itself?",
        lambda t, m: _log(sentence_probability(t, m)),
    ),
    *variants(
        "repeats-dropped",
        "A repeated word counts only once in your product. Each token is a draw of its own. Does "
        "your loop run over the tokens, or over distinct words?",
        lambda t, m: sentence_probability(list(dict.fromkeys(t)), m),
    ),
    *variants(
        "count-as-factor",
        "You multiply a word's probability by its count. Drawing a word twice is less probable "
        "than drawing it once. Where does the count belong?",
        lambda t, m: math.prod(m.get(w, 0) * t.count(w) for w in dict.fromkeys(t)),
    ),
    *variants(
        "whole-model",
        "You multiply the probabilities of all the model's words, whatever the sentence is. "
        "What should your loop run over?",
        lambda t, m: math.prod(m.values()),
    ),
    *variants(
        "absent-words-count",
        "Words that are not in the sentence enter your product, as 1 minus their probability. "
        "A unigram model makes one draw for each token. Which words were drawn?",
        lambda t, m: math.prod(p if w in t else 1 - p for w, p in m.items()),
    ),
    *variants(
        "model-rescaled",
        "You rescale the model so that it adds up to 1. Its values are probabilities already. "
        "What happens if you use them as they are?",
        lambda t, m: sentence_probability(t, {w: p / sum(m.values()) for w, p in m.items()}),
    ),
    *variants(
        "missing-word-skipped",
        "You skip a word that the model lacks, which treats it as certain. This model can never "
        "produce that word. How probable is a sentence that holds it?",
        _missing_as(1.0),
        lambda t, m: math.prod(p for p in _each(t, m) if p),
    ),
    *variants(
        "missing-word-smoothed",
        "You give a small probability to a word that the model lacks. A cure for zeros comes in "
        "the next lesson. What does the docstring give such a word?",
        *[_missing_as(10.0**-power) for power in range(2, 13)],
    ),
    *variants(
        "missing-word-crashes",
        "A word that the model lacks raises a KeyError. What probability should it get instead?",
        lambda t, m: math.prod(m[word] for word in t),
    ),
    *variants(
        "empty-sentence-zero",
        "You give 0 to a sentence with no tokens. What is a product before its first factor?",
        lambda t, m: sentence_probability(t, m) if t else 0,
    ),
    *variants(
        "changes-case",
        "You lower-case the tokens, but here a capital makes another word. Can you look each "
        "one up as it is?",
        lambda t, m: sentence_probability(mapped(t, str.lower), m),
    ),
]
