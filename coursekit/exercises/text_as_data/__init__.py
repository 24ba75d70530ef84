"""The exercises of lesson 00, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson("00_text_as_data", "Text as data", exercises_in(__name__))
