"""The exercises of lesson 01, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("01_bayes_rule", "Bayes' rule", exercises_in(__name__))
