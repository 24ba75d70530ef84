"""One call for every source of labelled data."""

from os import PathLike

from coursekit.datasets import _installed
from coursekit.datasets._split import Dataset, make_dataset

NAMED_SETS = {
    "snippets": _installed.snippets,
    "reviews": _installed.reviews,
    "news": _installed.news,
    "digits": _installed.digits,
}


def load(
    source: str | PathLike[str],
    *,
    seed: int = 0,
    limit: int | None = None,
    text: str | None = None,
    label: str | None = None,
) -> Dataset:
    """Load a data set, remove its duplicates, and split each class 70/10/20 at random."""
    return make_dataset(str(source), NAMED_SETS[str(source)](), seed, limit)
