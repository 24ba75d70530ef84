"""Lesson 00's functions against scikit-learn and the standard library."""

import statistics

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import accuracy_score

from coursekit.reference import accuracy, bag_of_words, lexicon_rule, majority_label, tokenize

quick = settings(derandomize=True, deadline=None, max_examples=50)
letters = st.sampled_from("abcd")


def scanned(text):
    """The tokeniser's docstring, followed a character at a time."""
    text = f" {text.lower()} "
    inside = [char.isalnum() or char == "_" for char in text]
    kept = [
        char if inside[i] or (char == "'" and inside[i - 1] and inside[i + 1]) else " "
        for i, char in enumerate(text)
    ]
    return "".join(kept).split()


@quick
@given(st.text("aBé_9Ж'' -.\n🙂", max_size=20))
def test_tokenize_agrees_with_a_scanner(text):
    assert tokenize(text) == scanned(text)


@quick
@given(st.lists(st.tuples(letters, letters), min_size=1))
def test_accuracy_agrees_with_scikit_learn(pairs):
    gold, predicted = map(list, zip(*pairs))
    assert accuracy(gold, predicted) == pytest.approx(accuracy_score(gold, predicted))


@quick
@given(st.lists(letters), st.lists(letters, min_size=1, unique=True))
def test_bag_of_words_agrees_with_scikit_learn(tokens, vocabulary):
    matrix = CountVectorizer(analyzer=list, vocabulary=vocabulary).transform([tokens])
    assert bag_of_words(tokens, vocabulary) == matrix.toarray()[0].tolist()


@quick
@given(st.lists(letters), st.dictionaries(letters, st.integers(-4, 4)))
def test_lexicon_rule_is_the_sign_of_counts_times_valences(tokens, lexicon):
    total = np.dot([tokens.count(word) for word in lexicon], list(lexicon.values()))
    assert lexicon_rule(tokens, lexicon) == ("positive" if total > 0 else "negative")


@quick
@given(st.lists(letters, min_size=1))
def test_majority_label_is_the_first_mode_in_the_alphabet(labels):
    assert majority_label(labels) == min(statistics.multimode(labels))
