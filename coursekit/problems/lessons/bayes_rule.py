"""Lesson 01: Bayes' rule, estimates by counting, and the probability of a sentence."""

from random import Random

import numpy as np

from coursekit import reference
from coursekit.exercises.bayes_rule.class_priors import EXERCISE as PRIORS
from coursekit.exercises.bayes_rule.ml_likelihoods import EXERCISE as LIKELIHOODS
from coursekit.exercises.bayes_rule.posterior import EXERCISE as POSTERIOR
from coursekit.exercises.bayes_rule.sentence_probability import EXERCISE as SENTENCE
from coursekit.problems.lessons import words as toy
from coursekit.problems.problem import Kind, Problem, Slip, declared
from coursekit.problems.writing import added, equals, multiplied, number, quoted

POSTERIOR_MISTAKES = {
    "not-normalised": "That is the prior times the likelihood, the numerator of Bayes' rule. "
    "What must it be divided by?",
    "prior-left-out": "You left out the priors, as if the classes were equally common. Where "
    "does P(c) enter Bayes' rule?",
}
REPEAT = "A word that occurs twice is two tokens, and you counted it once."


def apply_bayes_rule(rng: Random) -> Problem:
    classes = rng.choice(toy.TOPICS).classes
    priors = np.array([*toy.distribution(rng, classes).values()])
    likelihoods = np.array(rng.sample(range(1, 10), 2)) / 10
    c = rng.randrange(2)
    joint = priors * likelihoods
    return Problem(
        given="A document D belongs to one of two classes.",
        table=[
            ["class c", "P(c)", "P(D | c)"],
            *([classes[i], number(priors[i]), number(likelihoods[i])] for i in range(2)),
        ],
        question=f"What is P({classes[c]} | D)?",
        answer=reference.posterior(priors, likelihoods)[c],
        steps=[
            f"Multiply the prior by the likelihood. For {classes[0]}: "
            f"{multiplied([priors[0], likelihoods[0]])} {equals(joint[0])}. For {classes[1]}: "
            f"{multiplied([priors[1], likelihoods[1]])} {equals(joint[1])}.",
            f"The evidence is their sum: P(D) = {added(joint)} {equals(joint.sum())}.",
            f"Divide by the evidence: P({classes[c]} | D) = {number(joint[c])} / "
            f"{number(joint.sum())} {equals(joint[c] / joint.sum())}.",
        ],
        slips=[
            *declared(
                POSTERIOR,
                lambda posterior: posterior(priors, likelihoods)[c],
                POSTERIOR_MISTAKES
                | {
                    "evidence-unweighted": "You divided by the sum of the likelihoods. In P(D), "
                    "what is each likelihood multiplied by?",
                    "likelihood-left-out": "That is the prior: the document has changed nothing. "
                    "Where does P(D | c) enter?",
                },
            ),
            Slip(
                "reversed",
                likelihoods[c],
                "That is P(D | c). The question asks for the reverse, P(c | D).",
            ),
        ],
    )


def estimate_a_likelihood(rng: Random) -> Problem | None:
    topic = rng.choice(toy.TOPICS)
    docs, labels = toy.documents(rng, topic.classes, rng.sample(topic.words, 4))
    label = rng.choice(topic.classes)
    tokens = toy.tokens_of(label, docs, labels)
    word = rng.choice(tokens)
    count, counts = tokens.count(word), reference.word_counts(docs, labels)
    if count < 2:
        return None
    containing = reference.binary_word_counts(docs, labels)[label][word]
    return Problem(
        given="These documents are the training set.",
        table=toy.document_table(docs, labels),
        question=f"What is the maximum likelihood estimate of P({word} | {label})?",
        answer=reference.ml_likelihoods(counts)[label][word],
        steps=[
            f"Put the {label} documents together: {quoted(*tokens)}. That is {len(tokens)} tokens.",
            f"The word {quoted(word)} is {count} of these tokens.",
            f"P({word} | {label}) = {count} / {len(tokens)} {equals(count / len(tokens))}.",
        ],
        slips=[
            *declared(
                LIKELIHOODS,
                lambda estimate: estimate(counts)[label][word],
                {"types-for-tokens": None, "across-classes": None, "grand-total": None},
            ),
            Slip(
                "share-of-documents",
                containing / labels.count(label),
                "That is the share of the class's documents that contain the word. What is the "
                "word's share of the class's tokens?",
            ),
        ],
    )


def probability_of_a_sentence(rng: Random) -> Problem:
    topic = rng.choice(toy.TOPICS)
    label, words = rng.choice(topic.classes), rng.sample(topic.words, 4)
    model = toy.distribution(rng, words)
    twice, *others = rng.sample(words, rng.randint(2, 3))
    tokens = [twice, *others, twice]
    factors = [model[word] for word in tokens]
    return Problem(
        given=f"The class {label} has this unigram language model.",
        table=toy.word_table({f"P(t | {label})": model}, words),
        question=f"What is the probability of the sentence {quoted(*tokens)} in this class?",
        answer=reference.sentence_probability(tokens, model),
        steps=[
            "Given the class, the tokens are independent, so their probabilities are multiplied.",
            f"There are {len(tokens)} tokens, so there are {len(tokens)} factors. The word "
            f"{quoted(twice)} gives two of them.",
            f"P(D | {label}) = {multiplied(factors)} {equals(np.prod(factors))}.",
        ],
        slips=declared(
            SENTENCE,
            lambda probability: probability(tokens, model),
            {
                "adds-probabilities": None,
                "repeats-dropped": f"{REPEAT} How many factors does the sentence have?",
                "count-as-factor": None,
                "whole-model": "You multiplied the probabilities of all the words in the table. "
                "Which tokens does the sentence have?",
            },
        ),
    )


def score_a_class(rng: Random) -> Problem | None:
    topic = rng.choice(toy.TOPICS)
    docs, labels = toy.documents(rng, topic.classes, rng.sample(topic.words, 4))
    label = rng.choice(topic.classes)
    tokens = toy.tokens_of(label, docs, labels)
    if len(set(tokens)) < 3:
        return None
    sentence = rng.sample(sorted(set(tokens)), 2)
    counts, prior = reference.word_counts(docs, labels), reference.class_priors(labels)[label]
    likelihood = reference.sentence_probability(sentence, reference.ml_likelihoods(counts)[label])
    own, total = labels.count(label), len(tokens)
    first, second = (tokens.count(word) for word in sentence)
    return Problem(
        given="Naive Bayes is trained on these documents, with no smoothing. The new document D "
        f"is {quoted(*sentence)}.",
        table=toy.document_table(docs, labels),
        question=f"What is the score of the class {label}, P({label}) × P(D | {label})?",
        answer=prior * likelihood,
        slack=0.0002,
        steps=[
            f"The prior is the class's share of the documents: P({label}) = {own}/{len(docs)}.",
            f"The class has {total} tokens. So P({sentence[0]} | {label}) = {first}/{total}, and "
            f"P({sentence[1]} | {label}) = {second}/{total}.",
            f"Multiply: {own}/{len(docs)} × {first}/{total} × {second}/{total} = "
            f"{own * first * second}/{len(docs) * total**2} "
            f"{equals(own * first * second / (len(docs) * total**2))}.",
        ],
        slips=[
            Slip(
                "prior-left-out",
                likelihood,
                "That is P(D | c) alone. The score also has the prior as a factor.",
            ),
            Slip(
                "prior-from-tokens",
                total / sum(map(len, docs)) * likelihood,
                "Your prior is the class's share of the tokens. What should it be a share of?",
            ),
            *declared(
                PRIORS,
                lambda priors: priors(labels)[label] * likelihood,
                {"uniform": "Your prior is 1/2. How many of the documents are in this class?"},
            ),
            *declared(
                LIKELIHOODS,
                lambda estimate: (
                    prior * reference.sentence_probability(sentence, estimate(counts)[label])
                ),
                {"types-for-tokens": None, "grand-total": None},
            ),
        ],
    )


KINDS = [
    Kind("bayes-rule", "Apply Bayes' rule", POSTERIOR.id, apply_bayes_rule),
    Kind("likelihood", "Estimate a likelihood", LIKELIHOODS.id, estimate_a_likelihood),
    Kind("sentence", "Find the probability of a sentence", SENTENCE.id, probability_of_a_sentence),
    Kind("class-score", "Score a class", PRIORS.id, score_a_class),
]
