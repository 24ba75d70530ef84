"""The installed data sets, each read once for all the tests that only use one."""

from functools import cache

from coursekit import datasets

load = cache(datasets.load)
