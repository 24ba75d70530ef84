"""The projects' sets. No test document may be one that a lesson trains or tunes on."""

from coursekit import datasets
from coursekit.datasets.projects import review_sets, sentence_sets


def test_the_test_reviews_are_not_among_those_for_training_or_tuning():
    data, (train, dev, test) = datasets.load("reviews"), review_sets()
    assert (len(train), len(dev), len(test)) == (3000, 2490, 4980)
    assert {*data.train.docs, *data.dev.docs}.isdisjoint(test.docs)


def test_the_test_sentences_are_in_no_article_for_training_or_tuning():
    data, sets = datasets.load("news"), sentence_sets()
    assert [len(part) for part in sets] == [6308, 2428, 2342]
    assert len({sentence for part in sets for sentence in part.docs}) == sum(map(len, sets))
    seen = "\n".join(data.train.docs + data.dev.docs)
    assert [sentence for sentence in sets[2].docs if sentence in seen] == []


def test_a_student_gets_copies_and_no_test_set():
    train, _ = datasets.news_sentences()
    train.labels.sort()
    assert sentence_sets()[0].labels != train.labels
