"""Project 1's solutions against scikit-learn."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from coursekit.reference import NaiveBayesClassifier, classify_reviews

RNG = np.random.RandomState(0)
TEXTS = [" ".join(RNG.choice(["Fun", "dull", "not", "so", "plot!", "cast"], 7)) for _ in range(90)]


@pytest.mark.parametrize("binary", [False, True])
def test_the_class(binary):
    labels, new = [*"aaabbc"] * 10, [f"{text} zzz" for text in TEXTS[60:]]
    ours = NaiveBayesClassifier(0.3, binary)
    ours.fit(TEXTS[:60], labels)
    counter = CountVectorizer(binary=binary)
    theirs = MultinomialNB(alpha=0.3).fit(counter.fit_transform(TEXTS[:60]), labels)
    scores = [[ours.log_scores(text)[label] for label in "abc"] for text in new]
    assert np.allclose(scores, theirs.predict_joint_log_proba(counter.transform(new)))
    assert ours.predict(new) == theirs.predict(counter.transform(new)).tolist()


def test_the_improved_classifier():
    labels = ["positive"] * 26 + ["negative"] * 24
    counter = CountVectorizer(binary=True, ngram_range=(1, 2), min_df=5)
    theirs = make_pipeline(counter, MultinomialNB()).fit(TEXTS[:50], labels)
    assert classify_reviews(TEXTS[:50], labels, TEXTS[50:]) == theirs.predict(TEXTS[50:]).tolist()
