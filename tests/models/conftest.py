from functools import cache

import pytest

from coursekit import datasets
from coursekit.models import BagOfWords


@cache
def _counted(name, limit=None, max_words=None):
    data = datasets.load(name, limit=limit)
    train, test = data.train.docs, data.test.docs
    if name != "digits":
        bag = BagOfWords(max_words=max_words)
        train, test = bag.fit_transform(train), bag.transform(test)
    return train, data.train.y, test, data.test.y


@pytest.fixture
def counted():
    """counted(name) gives a real corpus as (X, y, X_test, y_test), loaded once."""
    return _counted
