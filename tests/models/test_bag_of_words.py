from collections import Counter

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer

from coursekit import datasets
from coursekit.errors import CourseError
from coursekit.models import BagOfWords
from coursekit.reference import tokenize

DOCS = ["b a, b! B", "c a", "d c"]
AWKWARD = "aB1_' .,:;!?\"()-*/\t\n\x1c\xa0\u2028’éΣİß中🙂\ud800\0"


def test_counts_equal_count_vectorizers_on_real_text():
    news = datasets.load("news", limit=400)
    ours, theirs = BagOfWords(), CountVectorizer(analyzer=tokenize)
    assert (ours.fit_transform(news.train.docs) != theirs.fit_transform(news.train.docs)).nnz == 0
    assert (ours.transform(news.test.docs) != theirs.transform(news.test.docs)).nnz == 0
    assert ours.vocabulary_ == theirs.vocabulary_


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text(st.sampled_from(AWKWARD)) | st.text(), max_size=4))
@example(["ΑΣ.Α ΑΣ", "İ'll a'b''c 'd'", "a\ud800b"])
def test_the_fast_path_counts_exactly_the_tokens(docs):
    docs = [*docs, "word"]
    bag = BagOfWords()
    X = bag.fit_transform(docs)
    words = bag.get_feature_names_out()
    assert [dict(zip(words[row.indices], row.data)) for row in X] == [
        Counter(tokenize(doc)) for doc in docs
    ]


@pytest.mark.parametrize(
    ("options", "words", "first_row"),
    [
        ({}, "abcd", [1, 3, 0, 0]),
        ({"binary": True}, "abcd", [1, 1, 0, 0]),
        ({"min_count": 2}, "abc", [1, 3, 0]),
        ({"min_count": 3, "binary": True}, "b", [1]),
        ({"max_words": 2}, "ab", [1, 3]),
        ({"max_words": 99}, "abcd", [1, 3, 0, 0]),
    ],
)
def test_options(options, words, first_row):
    bag = BagOfWords(**options)
    X = bag.fit_transform(iter(DOCS))
    assert "".join(bag.get_feature_names_out()) == words
    assert X.toarray()[0].tolist() == first_row
    assert (bag.transform(np.array(DOCS)) != X).nnz == 0


def test_empty_and_unknown_documents_are_rows_of_zeros():
    bag = BagOfWords().fit(DOCS)
    assert bag.transform(["", "?!", "zebra", "d zebra"]).toarray().sum(1).tolist() == [0, 0, 0, 1]
    assert bag.transform([""]).shape == (1, 4)
    assert bag.transform([]).shape == (0, 4)
    assert len(bag.vocabulary_) == 4


@pytest.mark.parametrize(
    ("options", "docs", "message"),
    [
        ({}, "one text", "not one string"),
        ({}, None, "list of documents"),
        ({}, np.array([["a"], ["b"]]), "not a table"),
        ({}, ["a", float("nan")], "Document 1 is not a string but nan"),
        ({}, [["a", "b"]], "Document 0 is not a string"),
        ({}, ["", "..."], "there are no words"),
        ({}, [], "there are no words"),
        ({"min_count": 9}, DOCS, "no word occurs 9 times"),
        ({"min_count": 0.5}, DOCS, "min_count must be a whole number"),
        ({"max_words": 0}, DOCS, "max_words must be a whole number"),
    ],
)
def test_bad_input_is_named(options, docs, message):
    with pytest.raises(CourseError, match=message):
        BagOfWords(**options).fit(docs)


def test_use_before_fit():
    with pytest.raises(NotFittedError):
        BagOfWords().transform(DOCS)
