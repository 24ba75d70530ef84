"""The exercises of lesson 07, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("07_hinge", "The hinge loss", exercises_in(__name__))
