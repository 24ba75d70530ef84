from functools import cache

import pytest

from coursekit.models import BagOfWords
from tests.corpora import load


@cache
def _counted(name, limit=None, max_words=None, whole_test=False):
    data = load(name, limit=limit) if limit else load(name)
    held_out = load(name).test if whole_test else data.test
    train, test = data.train.docs, held_out.docs
    if name != "digits":
        bag = BagOfWords(max_words=max_words)
        train, test = bag.fit_transform(train), bag.transform(test)
    return train, data.train.y, test, held_out.y


@pytest.fixture
def counted():
    """counted(name) gives a real corpus as (X, y, X_test, y_test), loaded once."""
    return _counted
