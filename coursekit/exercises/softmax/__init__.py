"""The exercises of lesson 06, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("06_softmax", "Softmax", exercises_in(__name__))
