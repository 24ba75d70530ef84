"""Project 1: a naive Bayes classifier from raw text, and a better one."""

import math
from collections import Counter

from coursekit.reference.lesson_00_text_as_data import tokenize


class NaiveBayesClassifier:
    """Multinomial naive Bayes on raw texts, with add-alpha smoothing.

    With binary=True, a word counts at most once in a text, in training and in prediction.
    """

    def __init__(self, alpha: float = 1.0, binary: bool = False) -> None:
        self.alpha = alpha
        self.binary = binary

    def fit(self, texts: list[str], labels: list[str]) -> None:
        """Set priors to {label: P(class)}, and likelihoods to {label: {word: P(word | class)}}."""
        counts: dict[str, Counter[str]] = {label: Counter() for label in labels}
        for text, label in zip(texts, labels):
            tokens = tokenize(text)
            counts[label].update(set(tokens) if self.binary else tokens)
        vocabulary = sorted({word for words in counts.values() for word in words})

        self.priors = {label: labels.count(label) / len(labels) for label in counts}
        self.likelihoods = {}
        for label, words in counts.items():
            total = sum(words.values()) + self.alpha * len(vocabulary)
            self.likelihoods[label] = {w: (words[w] + self.alpha) / total for w in vocabulary}

    def log_scores(self, text: str) -> dict[str, float]:
        """{label: the natural log of P(class) P(text | class)}. Unknown words are skipped."""
        tokens = tokenize(text)
        if self.binary:
            tokens = sorted(set(tokens))
        scores = {}
        for label, likelihoods in self.likelihoods.items():
            logs = [math.log(likelihoods[word]) for word in tokens if word in likelihoods]
            scores[label] = math.log(self.priors[label]) + sum(logs)
        return scores

    def predict(self, texts: list[str]) -> list[str]:
        """The best label for each text. A tie goes to the label that sorts first."""
        predictions = []
        for text in texts:
            scores = self.log_scores(text)
            predictions.append(max(sorted(scores), key=lambda label: scores[label]))
        return predictions


def classify_reviews(
    train_texts: list[str], train_labels: list[str], texts: list[str]
) -> list[str]:
    """Train on the first two lists, and return "positive" or "negative" for each of `texts`.

    This is binary naive Bayes on words and pairs of neighbouring words, without the rare ones.
    """
    alpha, min_docs = 1, 5  # chosen on the dev set

    def features(text: str) -> set[str]:
        tokens = tokenize(text)
        pairs = [f"{first} {second}" for first, second in zip(tokens, tokens[1:])]
        return set(tokens + pairs)

    counts: dict[str, Counter[str]] = {"positive": Counter(), "negative": Counter()}
    for text, label in zip(train_texts, train_labels):
        counts[label].update(features(text))
    in_both = counts["positive"] + counts["negative"]
    vocabulary = [feature for feature, count in in_both.items() if count >= min_docs]

    # With two classes, one weight for each feature is enough: its term in the log odds.
    weights = dict.fromkeys(vocabulary, 0.0)
    for label, sign in [("positive", 1), ("negative", -1)]:
        total = sum(counts[label][feature] + alpha for feature in vocabulary)
        for feature in vocabulary:
            weights[feature] += sign * math.log((counts[label][feature] + alpha) / total)
    prior_log_odds = math.log(train_labels.count("positive") / train_labels.count("negative"))

    predictions = []
    for text in texts:
        known = [weights[feature] for feature in features(text) if feature in weights]
        predictions.append("positive" if prior_log_odds + sum(known) > 0 else "negative")
    return predictions
