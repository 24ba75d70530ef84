"""What holds for every built lesson of this course."""

import ast
import inspect
import json

import pytest

from coursekit.authoring.build import stale
from coursekit.authoring.questions import written_questions
from coursekit.course import our_course

COURSE = our_course()
each_lesson = pytest.mark.parametrize("lesson", COURSE.lessons, ids=lambda lesson: lesson.name)


def cells_of(lesson):
    return json.loads(COURSE.student_notebook(lesson).read_bytes())["cells"]


def shown(lesson, kind):
    outputs = [output for cell in cells_of(lesson) for output in cell.get("outputs", ())]
    return ["".join(output["data"][kind]) for output in outputs if kind in output.get("data", ())]


@each_lesson
def test_it_is_up_to_date(lesson):
    assert stale(COURSE, lesson) == []


@each_lesson
def test_the_students_copy_gives_no_answer_away(lesson):
    text = "\n".join(
        [*("".join(c["source"]) for c in cells_of(lesson)), *shown(lesson, "text/plain")]
    )
    for exercise in lesson.exercises:
        source = inspect.getsource(exercise.reference)
        for statement in ast.parse(source).body[0].body[1:]:
            code = ast.get_source_segment(source, statement).removeprefix("return ")
            assert len(code) < 30 or code not in text, exercise.id
        assert f"{exercise.id}: not attempted" in text
    for question in written_questions(COURSE, lesson):
        assert question.model_answer[:80] not in text and question.rubric not in text


@each_lesson
def test_it_has_the_parts_of_a_lesson(lesson):
    sources = ["".join(cell["source"]) for cell in cells_of(lesson)]
    assert len(shown(lesson, "image/png")) >= 4
    assert sum(source.startswith("# A quiz") for source in sources) >= 1
    assert written_questions(COURSE, lesson)[0].id == f"{lesson.id.removeprefix('0')}.1"
    assert not any(
        o.get("name") == "stderr" for c in cells_of(lesson) for o in c.get("outputs", ())
    )
    position = list(COURSE.lessons).index(lesson)
    for neighbour in COURSE.lessons[max(position - 1, 0) : position + 2]:
        assert neighbour is lesson or f"({neighbour.name}.ipynb)" in sources[0]
