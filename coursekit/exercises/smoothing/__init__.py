"""The exercises of lesson 02."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import Exercise, Kind, Lesson
from coursekit.checking.declaring.exercise import Arguments
from coursekit.exercises import smoothing_mistakes as mistakes
from coursekit.exercises import smoothing_score_mistakes as score_mistakes
from coursekit.exercises import smoothing_training_mistakes as training_mistakes
from coursekit.exercises import toy_text as toy
from coursekit.exercises.bayes_rule_mistakes import bad_total

ALPHAS = [2, 0.5, 3, 0.1, 1.5, 0.25, 1]
PRIORS, LIKELIHOODS = reference.train_naive_bayes(*toy.FIVE_REVIEWS, 1)
TEST_REVIEW = ["predictable", "with", "no", "fun"]
FUN = {"fun": 0.2, "dull": 0.8}
TWO_MODELS = {"a": {"fun": 0.1, "dull": 0.9}, "b": {"fun": 0.5, "dull": 0.5}}


def _alpha(rng: RandomState) -> float:
    return ALPHAS[rng.randint(len(ALPHAS))]


def _smoothing_case(rng: RandomState, size: int) -> Arguments:
    vocabulary = toy.some_words(rng, 2 + size)
    used = rng.permutation(vocabulary)[: rng.randint(1, len(vocabulary) + 1)].tolist()
    return toy.some_counts(rng, used), vocabulary, _alpha(rng)


def _score_case(rng: RandomState, size: int) -> Arguments:
    tokens, likelihoods = toy.sentence_and_model(rng, size)
    return tokens, rng.randint(1, 10) / 10, likelihoods


def _lead(tokens: list[str], priors: dict[str, float], likelihoods: dict[str, Any]) -> float:
    """How far the best class's score is ahead of the next."""
    scores = sorted(reference.log_score(tokens, priors[c], likelihoods[c]) for c in priors)
    return scores[-1] - scores[-2]


def _prediction_case(rng: RandomState, size: int) -> Arguments:
    """A close contest, so that a small slip changes the winner, but never a tie."""
    while True:
        classes, words = toy.some_classes(rng, size), toy.some_words(rng, 2 + size // 2)
        parts = 10 if size < 3 else 20
        priors = toy.shares(rng, classes, parts)
        likelihoods = {c: toy.shares(rng, words, parts) for c in rng.permutation(classes).tolist()}
        tokens = rng.choice(words, size + 1).tolist()
        if 0.01 < _lead(tokens, priors, likelihoods) < 0.5:
            return tokens, priors, likelihoods


def _no_winner(answer: Any, *_: Any) -> str | None:
    if answer is not None:
        return None
    return "No class wins. Log scores are negative, so none can beat a best score that starts at 0."


def _document_kinds(known: Callable[[Any], Any]) -> list[Kind]:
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
        replace(toy.NO_TOKENS, advice="With no words to go on, the prior still counts."),
        toy.CAPITALS,
    ]


BUILD_VOCABULARY = Exercise(
    reference.build_vocabulary,
    points=1,
    examples={
        "a shared word": ([["no", "fun"], ["fun", "film"]],),
        "five reviews": (toy.FIVE_REVIEWS[0],),
        "one document": ([["so", "so", "dull"]],),
        "short words": ([["i", "am", "a"], ["10", "9", "fan"]],),
        "an empty document": ([["fun"], [], ["dull"]],),
        "only an empty document": ([[]],),
        "capitals": ([["fun", "Fun"], ["dull", "Zzz"]],),
        "punctuation": ([["fun", "!"], ["isn't", "fun"]],),
    },
    generate=lambda rng, size: toy.labelled_docs(rng, size)[:1],
    hints=[
        "Which of Python's containers keeps each item only once?",
        "Put the tokens of every document into one set. sorted turns a set into an ordered list.",
    ],
    why="A set removes the repeats, within documents and between them. Its order can change "
    "from run to run, so sorting makes the result reproducible.",
    mistakes=training_mistakes.VOCABULARY,
    kinds=[toy.EMPTY_DOCUMENT, toy.CAPITALS],
)

SMOOTHED_LIKELIHOODS = Exercise(
    reference.smoothed_likelihoods,
    points=3,
    examples={
        "an unseen word": ({"fun": 3}, ["fun", "dull"], 2),
        "add one": ({"fun": 2}, ["dull", "film", "fun"], 1),
        "every word seen": ({"dull": 1, "fun": 4}, ["fun", "dull"], 0.5),
        "the positive reviews": (
            reference.word_counts(*toy.FIVE_REVIEWS)["+"],
            reference.build_vocabulary(toy.FIVE_REVIEWS[0]),
            1,
        ),
        "a small alpha": ({"fun": 250, "film": 40}, ["dull", "film", "fun"], 0.001),
        "a count of zero": ({"fun": 3, "dull": 0}, ["fun", "dull", "film"], 2),
        "no counts": ({}, ["fun", "dull"], 0.5),
        "capitals": ({"Fun": 3, "fun": 1}, ["Fun", "fun", "dull"], 2),
    },
    generate=_smoothing_case,
    hints=[
        "Imagine that the class had used every word of the vocabulary alpha more times. What "
        "would each count be, and what would the total be?",
        "Loop over the vocabulary, not over counts: the missing words are the ones that need help.",
        "The denominator is the same for every word, so find it once: the real tokens, plus an "
        "alpha for each word of the vocabulary. A dict's get method can supply a count of 0.",
    ],
    why="Each of the vocabulary's words gains alpha, so the total gains that many alphas, and the "
    "probabilities still add up to 1.",
    mistakes=mistakes.SMOOTHED,
    kinds=[
        Kind(
            "zero-counts",
            "counts that are empty or list a word with 0",
            lambda counts, *_: not counts or 0 in counts.values(),
            "A word with a count of 0, listed or not, still gets its alpha, and gets it once.",
        ),
        toy.CAPITALS,
        Kind(
            "unseen-words",
            "vocabularies with a word that the class never uses",
            lambda counts, vocabulary, _: len(counts) < len(vocabulary),
            "Such a word has a count of 0, and is smoothed like any other.",
            edge=False,
        ),
        Kind(
            "other-alphas",
            "values of alpha other than 1",
            lambda *args: args[2] != 1,
            "Follow alpha through your formula, above the line and below it.",
            edge=False,
        ),
    ],
    symptom=lambda answer, *_: bad_total(answer.values()),
)

LOG_SCORE = Exercise(
    reference.log_score,
    points=3,
    examples={
        "a repeat": (["fun", "fun"], 0.5, FUN),
        "one word": (["dull"], 0.1, FUN),
        "a rare word": (["fun", "dull"], 0.3, {"fun": 1e-13, "dull": 0.5}),
        "the test review": (TEST_REVIEW, PRIORS["-"], LIKELIHOODS["-"]),
        "an unknown word": (["zzz", "fun"], 0.5, FUN),
        "only unknown words": (["zzz", "qqq"], 0.4, FUN),
        "no tokens": ([], 0.4, FUN),
        "2,000 tokens": (["fun", "dull"] * 1000, 0.4, FUN),
        "2,000 of one word": (["fun"] * 2000, 0.4, FUN),
        "capitals": (["Fun", "fun"], 0.5, {"Fun": 0.2, "fun": 0.8}),
        "a certain class": (["fun", "dull", "fun"], 1.0, FUN),
    },
    generate=_score_case,
    hints=[
        "The log of a product is the sum of the logs of its factors. What are the factors?",
        "Take each log before you combine anything: a product that has reached 0 is lost.",
        "Start a total at the log of the prior. For each token that is a key of likelihoods, add "
        "the log of its likelihood. math.log is the natural log.",
    ],
    why="The product is never formed, so it cannot underflow. Each log is a modest negative "
    "number, and a float has no trouble with the sum of thousands of them.",
    mistakes=score_mistakes.LOG_SCORE,
    kinds=_document_kinds(lambda likelihoods: likelihoods),
    symptom=lambda answer, *_: (
        "Your score is above 0, which the log of a probability never is." if answer > 0 else None
    ),
)

TRAIN_NAIVE_BAYES = Exercise(
    reference.train_naive_bayes,
    points=2,
    examples={
        "unequal classes": ([["fun", "fun"], ["dull"], ["fun"]], ["+", "-", "+"], 2),
        "five reviews": (*toy.FIVE_REVIEWS, 1),
        "an empty document": ([["fun"], [], ["dull"]], ["+", "-", "-"], 0.5),
        "one class": ([["so", "so", "dull"]], ["-"], 2),
        "capitals": ([["Fun", "fun"], ["dull"]], ["+", "-"], 1),
    },
    generate=lambda rng, size: (*toy.labelled_docs(rng, size), _alpha(rng)),
    hints=[
        "You have every part already: class_priors and word_counts from the last lesson, and "
        "this lesson's build_vocabulary and smoothed_likelihoods.",
        "Build one vocabulary from all the documents. Then smooth each class's counts over that "
        "same vocabulary, and keep the result under the class's label.",
    ],
    why="Training is only counting. The one vocabulary is what makes the classes comparable: "
    "they all give a probability to the same words, and ignore the same unknown ones.",
    mistakes=training_mistakes.TRAINING,
    kinds=[toy.EMPTY_DOCUMENT, toy.ONE_CLASS, toy.CAPITALS],
)

PREDICT_CLASS = Exercise(
    reference.predict_class,
    points=2,
    examples={
        "the word decides": (["fun"], {"a": 0.6, "b": 0.4}, TWO_MODELS),
        "the prior decides": (["fun"], {"a": 0.9, "b": 0.1}, TWO_MODELS),
        "a repeat decides": (["fun", "fun"], {"a": 0.9, "b": 0.1}, TWO_MODELS),
        "the test review": (TEST_REVIEW, {"+": 0.4, "-": 0.6}, {
            label: {word: round(model[word], 3) for word in ("predictable", "no", "fun")}
            for label, model in LIKELIHOODS.items()
        }),
        "an unknown word": (["zzz", "fun"], {"a": 0.6, "b": 0.4}, TWO_MODELS),
        "an unknown word, for a": (["zzz", "dull"], {"b": 0.6, "a": 0.4}, TWO_MODELS),
        "only unknown words": (["zzz"], {"a": 0.3, "b": 0.7}, TWO_MODELS),
        "no tokens": ([], {"a": 0.3, "b": 0.7}, TWO_MODELS),
        "no tokens, for a": ([], {"b": 0.3, "a": 0.7}, TWO_MODELS),
        "2,000 tokens": (["fun", "dull"] * 1000, {"a": 0.6, "b": 0.4}, TWO_MODELS),
        "2,000 tokens, for a": (
            ["fun", "dull"] * 1000, {"b": 0.6, "a": 0.4}, {"b": FUN, "a": TWO_MODELS["b"]}
        ),
        "a tie": (["fun"], {"b": 0.5, "a": 0.5}, {"b": FUN, "a": FUN}),
        "a tie, in order": (["fun"], {"a": 0.5, "b": 0.5}, {"a": FUN, "b": FUN}),
        "two of three tie": (["fun"], {"c": 0.4, "a": 0.2, "b": 0.4}, dict.fromkeys("cab", FUN)),
        "capitals": (["Fun"], {"a": 0.6, "b": 0.4}, TWO_MODELS),
    },
    generate=_prediction_case,
    hints=[
        "Give each class its score with log_score, from its own prior and its own likelihoods.",
        "Return the label, not the score. Every score is negative, and the best is the one "
        "nearest to 0.",
        "max takes a key function, and keeps the first of equal items. In which order should it "
        "meet the labels?",
    ],
    why="The log keeps the order of the products, and P(d) is the same for every class, so the "
    "highest log score belongs to the most probable class.",
    mistakes=score_mistakes.PREDICTION,
    symptom=_no_winner,
    kinds=[
        Kind(
            "ties",
            "ties",
            lambda *args: _lead(*args) == 0,
            "Of the classes that share the best score, the label that sorts first wins.",
        ),
        *_document_kinds(lambda likelihoods: next(iter(likelihoods.values()))),
    ],
)  # fmt: skip

LESSON = Lesson(
    "02_smoothing",
    "Smoothing and log space",
    [BUILD_VOCABULARY, SMOOTHED_LIKELIHOODS, LOG_SCORE, TRAIN_NAIVE_BAYES, PREDICT_CLASS],
)
