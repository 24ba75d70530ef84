"""The exercises of lesson 04."""

from coursekit.checking import Lesson

LESSON = Lesson("04_sigmoid", "The sigmoid", [])
