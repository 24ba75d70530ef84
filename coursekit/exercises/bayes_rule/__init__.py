"""The exercises of lesson 01."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import COUNTS, RELATIVE, Exercise, Kind, Lesson
from coursekit.checking.declaring.exercise import Arguments
from coursekit.exercises import bayes_rule_count_mistakes as count_mistakes
from coursekit.exercises import bayes_rule_likelihood_mistakes as likelihood_mistakes
from coursekit.exercises import bayes_rule_mistakes as mistakes
from coursekit.exercises import toy_text as toy
from coursekit.exercises.building import arrays
from coursekit.exercises.kinds import integers


def _posterior_case(rng: RandomState, size: int) -> Arguments:
    priors = toy.shares(rng, toy.WORDS[: 2 + size // 2], 10 if size < 3 else 100)
    steps = 10 if size < 3 else 200
    return arrays([*priors.values()], (rng.permutation(steps - 1)[: len(priors)] + 1) / steps)


def _counts_case(rng: RandomState, size: int) -> Arguments:
    words = toy.some_words(rng, 3 + size // 2)
    used = {
        label: rng.permutation(words)[: rng.randint(2, len(words) + 1)].tolist()
        for label in toy.some_classes(rng, size)
    }
    return ({label: toy.some_counts(rng, used[label]) for label in used},)


def _total_of_each_class(answer: dict[str, dict[str, float]], *_: object) -> str | None:
    for label, likelihoods in answer.items():
        if abs((total := sum(likelihoods.values())) - 1) > 0.001:
            return f'Your probabilities for "{label}" add up to {total:.4g}.'
    return None


POSTERIOR = Exercise(
    reference.posterior,
    points=2,
    examples={
        "a rare class": arrays([0.1, 0.9], [0.6, 0.2]),
        "three classes": arrays([0.5, 0.3, 0.2], [0.1, 0.4, 0.9]),
        "equal priors": arrays([0.5, 0.5], [0.05, 0.15]),
        "a likelihood of zero": arrays([0.5, 0.3, 0.2], [0.0, 0.4, 0.1]),
        "a prior of zero": arrays([0.7, 0.0, 0.3], [0.2, 0.9, 0.1]),
        "tiny likelihoods": arrays([0.4, 0.6], [5e-30, 1e-30]),
        "integer likelihoods": arrays([0.2, 0.5, 0.3], [1, 0, 1]),
        "integer priors": arrays([0, 1], [0.3, 0.2]),
        "all integers": arrays([1, 0], [1, 1]),
        "one class": arrays([1.0], [0.3]),
    },
    generate=_posterior_case,
    hints=[
        "Start with the numerator of Bayes' rule: one number for each class.",
        "The denominator, P(d), is the same for every class. It is the sum of the numerators.",
        "Multiplying two arrays works entry by entry, and dividing an array by one number "
        "divides every entry. You need no loop.",
    ],
    why="Each product is the probability of that class and this document together. The document "
    "came from exactly one class, so the products add up to P(d).",
    mistakes=mistakes.POSTERIOR,
    kinds=[
        integers(0, 1),
        Kind(
            "zeros",
            "a prior or likelihood of 0",
            lambda priors, likelihoods: not (priors * likelihoods).all(),
            "Such a class keeps its place in the result, with a posterior of exactly 0.",
        ),
        Kind(
            "tiny-likelihoods",
            "tiny likelihoods",
            lambda _, likelihoods: likelihoods.max() < 1e-6,
            "A whole document's likelihood is always tiny, and only the ratios matter. Do you "
            "round, add a small constant, or treat a small total as 0?",
        ),
        Kind("one-class", "a single class", lambda priors, _: len(priors) == 1),
        Kind(
            "three-classes",
            "three or more classes",
            lambda priors, _: len(priors) > 2,
            "Every class has a term in P(d), however many there are.",
            edge=False,
        ),
    ],
    symptom=lambda answer, *_: mistakes.bad_total(answer) if np.ndim(answer) == 1 else None,
)

CLASS_PRIORS = Exercise(
    reference.class_priors,
    points=1,
    examples={
        "one in four": (["+", "-", "-", "-"],),
        "five reviews": (toy.FIVE_REVIEWS[1],),
        "three classes": (["b", "a", "c", "b", "a", "b"],),
        "one document": (["spam"],),
        "one class": (["ham", "ham"],),
        "capitals": (["Jay", "Madison", "jay", "Madison"],),
    },
    generate=lambda rng, size: (toy.some_labels(rng, size + size // 2),),
    hints=[
        "First count how many documents carry each label.",
        "Divide each count by the number of documents. collections.Counter can do the counting.",
    ],
    why="There is one label for each document, so the length of the list is the number of "
    "documents, and the shares add up to 1.",
    mistakes=count_mistakes.PRIORS,
    kinds=[toy.ONE_CLASS, toy.CAPITALS],
    symptom=lambda answer, *_: mistakes.bad_total(answer.values()),
)

WORD_COUNTS = Exercise(
    reference.word_counts,
    points=2,
    examples={
        "a repeat": ([["fun", "fun"], ["dull"], ["fun"]], ["+", "-", "+"]),
        "a shared word": ([["no", "fun"], ["fun"]], ["-", "+"]),
        "five reviews": toy.FIVE_REVIEWS,
        "the same document twice": ([["fun"], ["dull"], ["fun"], ["fun"]], ["+", "-", "+", "-"]),
        "an empty document": ([["fun"], [], ["dull"], ["fun"]], ["+", "-", "-", "+"]),
        "one document": ([["so", "so", "dull"]], ["-"]),
        "capitals": ([["Fun", "fun"], ["dull"]], ["+", "-"]),
        "punctuation": ([["fun", "!"], ["isn't", "fun"]], ["+", "-"]),
    },
    generate=toy.labelled_docs,
    hints=[
        "zip(docs, labels) gives you each document together with its label.",
        "Each label needs a dict of its own, made once: when you first meet the label.",
        "For each token, add 1 to its entry in its label's dict, starting from 0 if it has none. "
        "A collections.Counter starts every word at 0 for you.",
    ],
    why="Each class has its own counter, and each document is poured into the counter of its "
    "label, as if all the documents of a class were one long text.",
    mistakes=count_mistakes.WORD_COUNTS,
    kinds=[toy.EMPTY_DOCUMENT, toy.ONE_CLASS, toy.CAPITALS],
    comparison=COUNTS,
)

ML_LIKELIHOODS = Exercise(
    reference.ml_likelihoods,
    points=2,
    examples={
        "a shared word": ({"+": {"fun": 3, "film": 1}, "-": {"film": 2}},),
        "five reviews": (reference.word_counts(*toy.FIVE_REVIEWS),),
        "a count of zero": ({"+": {"fun": 3, "dull": 0}, "-": {"fun": 1, "dull": 4}},),
        "one class": ({"+": {"fun": 3, "film": 2}},),
        "capitals": ({"+": {"Fun": 3, "fun": 1}, "-": {"dull": 2}},),
    },
    generate=_counts_case,
    hints=[
        "Treat one class at a time. What must its probabilities add up to?",
        "A class's number of tokens is the sum of its counts. Find that first, then divide each "
        "of its counts by it, into a new dict.",
    ],
    why="Each class is divided by its own number of tokens, so each becomes a distribution over "
    "words, whatever the other classes hold.",
    mistakes=likelihood_mistakes.LIKELIHOODS,
    kinds=[
        Kind(
            "zero-counts",
            "words listed with a count of 0",
            lambda counts: any(0 in bag.values() for bag in counts.values()),
            "Such a word has no share of the class's tokens, and changes no other word's share.",
        ),
        toy.ONE_CLASS,
        toy.CAPITALS,
    ],
    comparison=COUNTS,
    symptom=_total_of_each_class,
)

I_LOVE = ["i", "love", "this", "fun", "film"]

SENTENCE_PROBABILITY = Exercise(
    reference.sentence_probability,
    points=2,
    examples={
        "a repeat": (["fun", "film", "fun"], {"fun": 0.5, "film": 0.2, "dull": 0.3}),
        "positive": (I_LOVE, dict(zip(I_LOVE, [0.1, 0.1, 0.01, 0.05, 0.1]))),
        "negative": (I_LOVE, dict(zip(I_LOVE, [0.2, 0.001, 0.01, 0.005, 0.1]))),
        "one word": (["fun"], {"fun": 0.2, "dull": 0.8}),
        "a missing word": (["fun", "zzz"], {"fun": 0.2, "dull": 0.8}),
        "a missing word first": (["zzz", "fun", "dull"], {"fun": 0.2, "dull": 0.8}),
        "only missing words": (["zzz", "qqq"], {"fun": 0.2, "dull": 0.8}),
        "a word with probability 0": (["fun", "dull"], {"fun": 0.2, "dull": 0.0, "film": 0.8}),
        "no tokens": ([], {"fun": 0.2, "dull": 0.8}),
        "a tiny product": (["fun"] * 40, {"fun": 0.1, "dull": 0.9}),
        "capitals": (["Fun", "fun"], {"Fun": 0.2, "fun": 0.8}),
    },
    generate=toy.sentence_and_model,
    hints=[
        "The words are drawn independently. How do the probabilities of independent events "
        "combine?",
        "Keep a running product. Which starting value leaves a product unchanged?",
        "A dict's get method takes a value to give back when the key is missing.",
    ],
    why="Independent draws multiply. Starting from 1 settles the empty sentence, and a default "
    "of 0 settles the missing word, so neither needs a case of its own.",
    mistakes=mistakes.SENTENCE,
    kinds=[
        Kind(
            "missing-words",
            "words to which the model gives no probability",
            lambda tokens, model: not all(model.get(word) for word in tokens),
            "Such a word has probability exactly 0. What does that do to the whole product?",
        ),
        replace(toy.NO_TOKENS, advice="A product of no factors is 1, as a sum of no terms is 0."),
        Kind(
            "tiny-products",
            "very small products",
            lambda tokens, model: 0 < reference.sentence_probability(tokens, model) < 1e-20,
            "A tiny probability is not 0. Do you round, or stop once the product is small?",
        ),
        toy.CAPITALS,
    ],
    comparison=RELATIVE,
)

LESSON = Lesson(
    "01_bayes_rule",
    "Bayes' rule",
    [POSTERIOR, CLASS_PRIORS, WORD_COUNTS, ML_LIKELIHOODS, SENTENCE_PROBABILITY],
)
