"""The exercises of lesson 02, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("02_smoothing", "Smoothing and log space", exercises_in(__name__))
