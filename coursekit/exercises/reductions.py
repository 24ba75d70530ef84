"""The exercises of lesson 08."""

from coursekit.checking import Lesson

LESSON = Lesson("08_reductions", "Reductions to binary classifiers", [])
