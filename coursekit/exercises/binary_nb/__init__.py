"""The exercises of lesson 03, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("03_binary_nb", "Binary and complement naive Bayes", exercises_in(__name__))
