"""The exercise of project 2."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson(
    "12_project_classifier", "Project 2: a classifier of your own", exercises_in(__name__)
)
