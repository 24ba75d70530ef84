"""The exercises of lesson 08, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("08_reductions", "Reductions to binary classifiers", exercises_in(__name__))
