"""Judging an answer against a declared exercise. Knows no machine learning.

The names below are public, for declaring exercises. The modules are private.
"""

from coursekit.checking.declaring.comparison import CLOSE, COUNTS, RELATIVE, Comparison
from coursekit.checking.declaring.exercise import Exercise, Kind, Lesson, Mistake

__all__ = ["CLOSE", "COUNTS", "RELATIVE", "Comparison", "Exercise", "Kind", "Lesson", "Mistake"]
