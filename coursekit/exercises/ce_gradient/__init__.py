"""The exercises of lesson 05, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("05_ce_gradient", "Cross-entropy and gradient descent", exercises_in(__name__))
