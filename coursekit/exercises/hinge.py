"""The exercises of lesson 07."""

from coursekit.checking import Lesson

LESSON = Lesson("07_hinge", "The hinge loss", [])
