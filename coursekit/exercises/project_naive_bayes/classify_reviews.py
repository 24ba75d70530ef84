"""Project 1's `classify_reviews`: its data, thresholds, hints and known mistakes."""

import math
from functools import partial

from coursekit.checking import OpenTask
from coursekit.exercises.common.building import variants
from coursekit.exercises.common.open_tasks import FEATURE_MAKERS, READY_MADE_CLASSIFIERS
from coursekit.reference import NaiveBayesClassifier, classify_reviews, tokenize


def _sets() -> list[tuple[list[str], list[str]]]:
    from coursekit.datasets.projects import review_sets  # only a check of this task needs them

    return [(part.docs, part.labels) for part in review_sets()]


# Each lies in a gap between two kinds of answer. On the test set, naive Bayes on single words gets
# 0.80 to 0.837, and with pairs of words 0.841 to 0.86. See benchmarks/projects.py.
THRESHOLDS = {0.78: 2.0, 0.84: 5.0}

HINTS = [
    "First make the function work with your class as it is: make a model, fit it on the first "
    "two arguments, and return its predictions for the third.",
    "Changing alpha, or counting words in another way, gains only about 0.01. Single words "
    "cannot tell 'not worth' from 'well worth'. Which of the listed ideas can?",
    "Add each pair of neighbouring tokens to a text's tokens, in training and in prediction. "
    "Count each feature once in a text, and leave out those that are in very few training texts.",
]

WHY = (
    "Pairs of words keep a little of the word order. Most pairs are rare, and a rare feature's "
    "weight is mostly chance, so they are left out. This solution is complete in itself. Yours "
    "can be shorter, if it uses your class."
)


def _multiplies(
    train_texts: list[str], train_labels: list[str], texts: list[str], first: str
) -> list[str]:
    """The baseline without logs. `first` wins a tie."""
    model = NaiveBayesClassifier()
    model.fit(train_texts, train_labels)
    predictions = []
    for tokens in map(tokenize, texts):
        scores = {
            label: math.prod([m[word] for word in tokens if word in m], start=model.priors[label])
            for label, m in model.likelihoods.items()
        }
        predictions.append(max([first, *scores], key=scores.__getitem__))
    return predictions


MISTAKES = variants(
    "underflows",
    "You compare products. On most reviews they both underflow to 0, and tie. What can you add "
    "up instead?",
    partial(_multiplies, first="negative"),
    partial(_multiplies, first="positive"),
)

EXERCISE = OpenTask(
    classify_reviews,
    data=_sets,
    thresholds=THRESHOLDS,
    hints=HINTS,
    why=WHY,
    mistakes=MISTAKES,
    banned=READY_MADE_CLASSIFIERS,
    allowed=FEATURE_MAKERS,
    skeleton=False,
)
