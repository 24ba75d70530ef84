"""Labelled data for the lessons, and your own, through one call: `load`."""

from coursekit.datasets._downloads import federalist_essays
from coursekit.datasets._federalist import FederalistCounts, federalist_counts
from coursekit.datasets._installed import sentiment_lexicon
from coursekit.datasets._load import load
from coursekit.datasets._split import Dataset, Split

__all__ = [
    "Dataset",
    "FederalistCounts",
    "Split",
    "federalist_counts",
    "federalist_essays",
    "load",
    "sentiment_lexicon",
]
