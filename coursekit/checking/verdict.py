"""The one way to a verdict. A notebook's check and the class grader both end here."""

from coursekit.checking.declaring.exercise import Exercise, Lesson
from coursekit.checking.judging.fairness import assess_function
from coursekit.checking.judging.requests import TryAnswer
from coursekit.checking.reporting.result import Result


def assess(
    exercise: Exercise, lesson: Lesson, try_answer: TryAnswer, seed: int | str | None = None
) -> Result:
    """Judge the answer that `try_answer` calls. A seed adds cases that no notebook has seen."""
    return assess_function(exercise, lesson, try_answer, seed)
