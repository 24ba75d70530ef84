"""The exercises of lesson 01."""

from coursekit.checking import Lesson

LESSON = Lesson("01_bayes_rule", "Bayes' rule", [])
