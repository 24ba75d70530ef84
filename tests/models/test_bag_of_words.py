from collections import Counter

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from coursekit import datasets
from coursekit.errors import CourseError
from coursekit.models import BagOfWords, feature_notes
from coursekit.models.terms import mixed_terms, normalise
from coursekit.reference import tokenize

DOCS = ["b a, b! B", "c a", "d c"]
AWKWARD = "aB1_' .,:;!?\"()-*/\t\n\x1c\xa0\u2028’éΣİß中🙂\ud800\0"


def test_counts_equal_count_vectorizers_on_real_text():
    news = datasets.load("news", limit=400)
    ours, theirs = BagOfWords(), CountVectorizer(analyzer=tokenize)
    assert (ours.fit_transform(news.train.docs) != theirs.fit_transform(news.train.docs)).nnz == 0
    assert (ours.transform(news.test.docs) != theirs.transform(news.test.docs)).nnz == 0
    assert ours.vocabulary_ == theirs.vocabulary_


def terms_of(bag, doc):
    row = bag.transform([doc])
    return dict(zip(bag.get_feature_names_out()[row.indices], row.data))


@pytest.mark.parametrize(
    ("analyzer", "ngram_range"),
    [
        ("word", (1, 2)),
        ("word", (2, 3)),
        ("char", (1, 3)),
        ("char_wb", (2, 4)),
        ("char_wb", (5, 6)),
    ],
)
@pytest.mark.parametrize(("tfidf", "binary"), [(False, False), (True, False), (True, True)])
def test_ngrams_and_tfidf_equal_scikit_learns(analyzer, ngram_range, tfidf, binary):
    train = ["Not good,  not bad.\n\nIt's a film!", "a good\tfilm", "", "I", "not good not good"]
    new = ["not a good film, a bad one", "", "zzz"]
    options = {"analyzer": analyzer, "ngram_range": ngram_range, "binary": binary}
    ours = BagOfWords(tfidf=tfidf, **options)
    if analyzer == "word":
        options |= {"tokenizer": tokenize, "token_pattern": None}
    theirs = (TfidfVectorizer if tfidf else CountVectorizer)(**options)
    assert abs(ours.fit_transform(train) - theirs.fit_transform(train)).max() < 1e-12
    assert abs(ours.transform(new) - theirs.transform(new)).max() < 1e-12
    assert ours.vocabulary_ == theirs.vocabulary_
    assert ours.transform([]).shape == (0, len(ours.vocabulary_))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("दिल, दाल। हिन्दी", "दिल दाल हिन्दी"),
        ("தமிழ் மொழி", "தமிழ் மொழி"),
        ("كَتَبَ، كُتُب\u200f", "كَتَبَ كُتُب"),
        ("رائعـــة رائعة", "رائعة رائعة"),
        ("می\u200cروم", "می\u200cروم"),
        ("שָׁלוֹם צה״ל", "שָׁלוֹם צה״ל"),
        ("İstanbul istanbul I\u0307stanbul’da", "istanbul istanbul istanbul'da"),
        ("IŞIK ışık İYİ", "ışık ışık iyi"),
        ("Don’t ‘go’ don't", "don't go don't"),
        ("cafe\u0301 café Zei\xadtung", "café café zeitung"),
        ("Ёлка ХОРОШО ❤️ 좋은 영화", "ёлка хорошо 좋은 영화"),
        ("这部 电影 非常 有意思", "这部 电影 非常 有意思"),  # already cut into words
        ("很好看。iPhone很贵", "很 好 看 很好 好看 iphone 很 贵 很贵"),
        ("ดีมาก", "ดี ม า ก ดีม มา าก"),
    ],
)
def test_words_in_any_script(text, words):
    assert terms_of(BagOfWords().fit([text]), text) == Counter(words.split())


def test_the_analyzer_is_chosen_in_training_and_can_be_named():
    assert BagOfWords().fit(DOCS).analyzer_ == "word"
    assert BagOfWords().fit([*DOCS, "很好看"]).analyzer_ == "mixed"
    assert list(BagOfWords(analyzer="word").fit(["很好看"]).vocabulary_) == ["很好看"]
    assert set(BagOfWords(analyzer="char").fit(["दिल"]).vocabulary_) == {"दि", "ल"}


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(st.characters(max_codepoint=127) | st.sampled_from("a' é½£—“”")))
def test_english_gives_the_tokens_of_the_first_lesson(doc):
    assert terms_of(BagOfWords().fit([doc, "word"]), doc) == Counter(tokenize(doc))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text(st.sampled_from(AWKWARD)) | st.text(), max_size=4))
@example(["ΑΣ.Α ΑΣ", "İ'll a'b''c 'd'", "a\ud800b"])
def test_the_fast_path_counts_exactly_the_terms(docs):
    docs = [*docs, "word"]
    bag = BagOfWords(analyzer="mixed")
    X = bag.fit_transform(docs)
    words = bag.get_feature_names_out()
    assert [dict(zip(words[row.indices], row.data)) for row in X] == [
        Counter(mixed_terms(normalise(doc, bag.turkish_), 1, 1)) for doc in docs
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
        ({"ngram_range": 2}, DOCS, "ngram_range must be a pair"),
        ({"ngram_range": (2, 1)}, DOCS, "the smaller first"),
        ({"analyzer": "letters"}, DOCS, "analyzer must be 'auto' or"),
        ({"max_words": 0}, DOCS, "max_words must be a whole number"),
    ],
)
def test_bad_input_is_named(options, docs, message):
    with pytest.raises(CourseError, match=message):
        BagOfWords(**options).fit(docs)


def test_the_notes_say_what_is_not_counted():
    docs = ["a a a b", "好 🙂", "好看", "👍"]
    notes = " ".join(feature_notes(BagOfWords(max_words=2).fit(docs), docs))
    assert "2 of the 5 different terms, and covers 62%" in notes
    for count in ("between words: 2.", "emoji: 2.", "no term in the vocabulary: 1."):
        assert count in notes


def test_use_before_fit():
    with pytest.raises(NotFittedError):
        BagOfWords().transform(DOCS)
