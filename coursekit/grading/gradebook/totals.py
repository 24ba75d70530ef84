"""Adding up automatic scores, written marks and overrides. Every output shows these totals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from coursekit.authoring.questions import Question
from coursekit.checking import Exercise, Lesson
from coursekit.grading.gradebook.cells import BYTE_ORDER_MARK, as_text, number, to_csv
from coursekit.grading.gradebook.marks import TOTAL, Mark, Marks, question_item, same_answer
from coursekit.grading.records import StudentResult


@dataclass(frozen=True)
class Scheme:
    """What is being marked."""

    lessons: Sequence[Lesson]
    questions: Sequence[Question]
    count_written: bool = False

    @cached_property
    def exercises(self) -> list[Exercise]:
        return [exercise for lesson in self.lessons for exercise in lesson.exercises]

    @cached_property
    def counted(self) -> dict[str, float]:
        """The points of each item that goes into the total."""
        points = {exercise.id: exercise.points for exercise in self.exercises}
        return points | (self.written if self.count_written else {})

    @cached_property
    def written(self) -> dict[str, float]:
        return {question_item(question.id): question.points for question in self.questions}

    @property
    def out_of(self) -> float:
        return sum(self.counted.values())

    @property
    def limits(self) -> dict[str, float]:
        return self.counted | self.written | {TOTAL: self.out_of}

    @property
    def title(self) -> str:
        if len(self.lessons) == 1:
            return f"Lesson {self.lessons[0].id}: {self.lessons[0].title}"
        return "Lessons " + ", ".join(lesson.id for lesson in self.lessons)


@dataclass
class Standing:
    """One student's final marks. `notes` are for the instructor alone.

    `scores` is by item. A written answer that awaits marking has None, and so then has the total
    if that answer counts.
    """

    student: str
    result: StudentResult
    marks: Mapping[str, Mark]
    scores: dict[str, float | None] = field(default_factory=dict)
    total: float | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def handed_in(self) -> bool:
        return bool(self.result.exercises)

    @property
    def label(self) -> str:
        name = self.result.name
        return f"{name} ({self.student})" if name and name != self.student else self.student

    @property
    def concerns(self) -> list[str]:
        return [*self.result.problems, *self.notes]

    def given(self, item: str) -> float | None:
        """The mark that the instructor entered."""
        return self.marks[item].value if item in self.marks else None

    def comment(self, item: str) -> str:
        return self.marks[item].comment if item in self.marks else ""


def add_up(scheme: Scheme, students: Mapping[str, StudentResult], marks: Marks) -> list[Standing]:
    return [
        _standing(scheme, Standing(student, result, marks.get(student, {})))
        for student, result in students.items()
    ]


def _standing(scheme: Scheme, standing: Standing) -> Standing:
    result, scores = standing.result, standing.scores
    for exercise, verdict in result.exercises.items():
        override = standing.given(exercise)
        scores[exercise] = verdict.score if override is None else override
        if override is not None and override < verdict.score:  # perhaps from before a resubmission
            standing.notes.append(
                f"The override of {exercise}, {number(override)}, is below its automatic score of "
                f"{number(verdict.score)} ({standing.marks[exercise].where})."
            )
    for question in scheme.questions if standing.handed_in else ():
        item, answer = question_item(question.id), result.written.get(question.id, "")
        given = standing.given(item)
        scores[item] = 0 if given is None and not answer else given
        marked = "" if given is None else standing.marks[item].answer
        if marked and not same_answer(marked, answer):
            standing.notes.append(
                f"The answer to {item} has changed since it was marked. Check the mark, then "
                f"empty the answer cell in {standing.marks[item].where}."
            )

    standing.total = standing.given(TOTAL)
    if standing.total is None and standing.handed_in:
        if awaiting := [item for item in scheme.counted if scores[item] is None]:
            standing.notes.append(f"Awaits marking: {', '.join(awaiting)}.")
        else:
            standing.total = round(sum(scores[item] or 0 for item in scheme.counted), 6)
    return standing


def grades_csv(scheme: Scheme, standings: Sequence[Standing]) -> str:
    items = [*(exercise.id for exercise in scheme.exercises), *scheme.written]
    headings = [item if item in scheme.counted else f"{item} (not counted)" for item in items]
    rows = [["student", "name", *headings, TOTAL, "out of", "late", "notes"]]
    for standing in standings:
        figures = [*map(standing.scores.get, items), standing.total, scheme.out_of]
        overridden = [
            f"Overridden: {item}."
            for item in standing.marks
            if item not in scheme.written and standing.given(item) is not None
        ]
        rows.append(
            [
                as_text(standing.student),
                as_text(standing.result.name),
                *("" if figure is None else number(figure) for figure in figures),
                "late" if standing.result.late else "",
                as_text(" ".join([*overridden, *standing.concerns])),
            ]
        )
    return BYTE_ORDER_MARK + to_csv(rows)


def result_fields(scheme: Scheme, standing: Standing) -> dict[str, Any]:
    """What a student's entry in results.json holds beside the automatic scores."""
    given = {item: standing.given(item) for item in standing.marks}
    return {
        "total": standing.total,
        "max_total": scheme.out_of,
        "written_marks": {item: standing.scores[item] for item in scheme.written},
        "overrides": {k: v for k, v in given.items() if v is not None and k not in scheme.written},
        "comments": {item: mark.comment for item, mark in standing.marks.items() if mark.comment},
        "problems": standing.concerns,
    }
