"""The exercises of lesson 03b, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("03b_numpy_primer", "A NumPy primer", exercises_in(__name__))
