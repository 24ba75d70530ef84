"""The exercises of lesson 02."""

from coursekit.checking import Lesson

LESSON = Lesson("02_smoothing", "Smoothing and log space", [])
