"""Judging an answer against a declared exercise. Knows no machine learning.

The names below are public, for declaring exercises. The modules are private.
"""

from coursekit.checking.compare import CLOSE, COUNTS, RELATIVE, Comparison
from coursekit.checking.declaration import Exercise, Kind, Lesson, Mistake

__all__ = ["CLOSE", "COUNTS", "RELATIVE", "Comparison", "Exercise", "Kind", "Lesson", "Mistake"]
