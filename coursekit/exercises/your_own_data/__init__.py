"""The exercises of lesson 09, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("09_your_own_data", "Your own data", exercises_in(__name__))
