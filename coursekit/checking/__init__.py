"""Judging an answer against a declared exercise. Knows no course.

The names below are for declaring exercises. The folders follow the way of an answer: `declaring`,
`running`, `judging`, `diagnosing`, `repairing` and `reporting`.
"""

from coursekit.checking.declaring.class_exercise import ClassExercise
from coursekit.checking.declaring.comparison import CLOSE, COUNTS, RELATIVE, Comparison
from coursekit.checking.declaring.exercise import Exercise, Kind, Lesson, Mistake
from coursekit.checking.declaring.open_task import OpenTask
from coursekit.checking.declaring.value_exercise import ValueExercise
from coursekit.checking.running.scripts import Call, Read

__all__ = [
    "CLOSE",
    "COUNTS",
    "RELATIVE",
    "Call",
    "ClassExercise",
    "Comparison",
    "Exercise",
    "Kind",
    "Lesson",
    "Mistake",
    "OpenTask",
    "Read",
    "ValueExercise",
]
