"""The exercises of lesson 06."""

from coursekit.checking import Lesson

LESSON = Lesson("06_softmax", "Softmax", [])
