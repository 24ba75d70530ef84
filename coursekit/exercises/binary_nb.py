"""The exercises of lesson 03."""

from coursekit.checking import Lesson

LESSON = Lesson("03_binary_nb", "Binary and complement naive Bayes", [])
