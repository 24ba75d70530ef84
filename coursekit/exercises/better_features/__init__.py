"""The exercises of lesson 10, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("10_better_features", "Better features", exercises_in(__name__))
