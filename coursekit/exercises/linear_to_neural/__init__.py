"""The exercises of lesson 11, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("11_linear_to_neural", "From linear to neural", exercises_in(__name__))
