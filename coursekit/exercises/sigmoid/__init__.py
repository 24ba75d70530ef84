"""The exercises of lesson 04, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("04_sigmoid", "The sigmoid", exercises_in(__name__))
