"""The exercises of lesson 05."""

from coursekit.checking import Lesson

LESSON = Lesson("05_ce_gradient", "Cross-entropy and its gradient", [])
