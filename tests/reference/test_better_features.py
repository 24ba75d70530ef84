"""Lesson 10's functions against scikit-learn and a regular expression."""

import re

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from coursekit import reference

RANDOM = np.random.RandomState(0)
TOKENS = ["a", "so", "fun", "funny", "not", "isn't", "knot", ",", "?"]
DOCS = [RANDOM.choice(TOKENS, size % 9).tolist() for size in range(60)]


@pytest.mark.parametrize("longest", [1, 2, 4])
def test_word_ngrams(longest):
    theirs = CountVectorizer(token_pattern=r"\S+", ngram_range=(1, longest)).build_analyzer()
    for doc in DOCS:
        assert reference.ngrams_up_to(doc, longest) == theirs(" ".join(doc))


@pytest.mark.parametrize("min_docs", [1, 2, 4])
def test_the_cut_by_document_frequency(min_docs):
    docs = [reference.ngrams_up_to(doc, 2) for doc in DOCS]
    theirs = CountVectorizer(analyzer=list, min_df=min_docs).fit(docs).get_feature_names_out()
    assert reference.features_in_enough_documents(docs, min_docs) == theirs.tolist()


def test_a_word_is_marked_if_its_clause_has_a_negator_before_it():
    for doc in DOCS:
        expected = []
        for clause in re.split("[,?]", " ".join(doc)):
            for word in re.finditer(r"\S+", clause):
                negated = re.search(r"\bnot |n't ", clause[: word.start()])
                marked = negated and word[0] not in ("not", "isn't")
                expected.append(f"NOT_{word[0]}" if marked else word[0])
        assert reference.mark_negation_scope(doc, ["not"]) == expected


def test_tfidf_with_an_unseen_word_and_an_empty_document():
    train, new = np.split(np.random.RandomState(0).poisson(1, (12, 5)), [8])
    train[:, 0], new[0] = 0, 0
    theirs = TfidfTransformer().fit(train).transform(new).toarray()
    np.testing.assert_allclose(reference.tfidf_from_training(train, new), theirs)


@pytest.mark.parametrize("length", [2, 4, 6])
def test_character_ngrams_are_scikit_learns_with_other_padding(length):
    theirs = CountVectorizer(analyzer="char_wb", ngram_range=(length, length)).build_analyzer()
    for doc in DOCS:
        ours = reference.padded_character_ngrams(doc, length)
        assert [re.sub("[<>]", " ", ngram) for ngram in ours] == theirs(" ".join(doc))
