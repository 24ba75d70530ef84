"""The exercises of lesson 09."""

from coursekit.checking import Lesson

LESSON = Lesson("09_your_own_data", "Your own data", [])
