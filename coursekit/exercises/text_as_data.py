"""The exercises of lesson 00."""

from coursekit.checking import Lesson

LESSON = Lesson("00_text_as_data", "Text as data", [])
