"""The exercises of project 1, one in each file."""

from coursekit.checking import Lesson
from coursekit.exercises.common.finding import exercises_in

LESSON = Lesson(
    "03a_project_naive_bayes", "Project 1: naive Bayes from an empty cell", exercises_in(__name__)
)
