"""The cells of a lesson's two notebooks, from its source. Nothing is run here."""

import ast
import hashlib
import re
import textwrap
from collections import Counter
from collections.abc import Iterator

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursekit.authoring import questions
from coursekit.checking import Lesson
from coursekit.checking.declaring import stubs_and_solutions, student_copy
from coursekit.checking.reporting.literals import literal
from coursekit.course import Course
from coursekit.errors import CourseError
from coursekit.notebook.quiz_keys import seal

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
LINT_NOTE = re.compile(r" *# (noqa\b.*|fmt: \w+)$", re.MULTILINE)


def make_notebook(course: Course, lesson: Lesson, solved: bool) -> NotebookNode:
    """The solution notebook or the student's, without outputs."""
    file = course.source(lesson)
    if not file.is_file():
        raise CourseError(f"The lesson source {file} does not exist.")
    written = jupytext.reads(file.read_text(encoding="utf-8-sig"), "py:percent").cells
    try:
        cells = list(_converted(written, lesson, solved))
    except (CourseError, SyntaxError) as error:
        raise CourseError(f"{file.name}: {error}") from None
    if course.file:
        first_code = next(i for i, cell in enumerate(cells) if cell.cell_type == "code")
        cells.insert(first_code, _declaration(lesson))
    if links := _links(course, lesson):
        cells = [new_markdown_cell(links), *cells, new_markdown_cell(links)]
    seen: Counter[str] = Counter()
    for cell in cells:  # ids come from the content, so that an edit changes only its own cell
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:8]
    return new_notebook(cells=cells, metadata=METADATA)


def _converted(cells: list[NotebookNode], lesson: Lesson, solved: bool) -> Iterator[NotebookNode]:
    waiting = list(lesson.exercises)
    question = ""
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        text, metadata = LINT_NOTE.sub("", cell.source), {"tags": tags} if tags else {}
        if "exercise" in tags:
            if not waiting or text.split()[-2:] != ["import", waiting[0].id]:
                due = f"should import {waiting[0].id}" if waiting else "is one too many"
                raise CourseError(f"the exercise cell {text!r} {due}.")
            exercise = waiting.pop(0)
            text = (
                stubs_and_solutions.solution_code(exercise, lesson)
                if solved
                else stubs_and_solutions.stub(exercise)
            )
        elif "quiz" in tags:
            text = _sealed_quiz(text)
            metadata["jupyter"] = {"source_hidden": True}
        elif "question" in tags:
            question = text
        elif "model-answer" in tags:
            number, question = questions.parse(question, text).id, ""
            if solved:
                text = f"{questions.MODEL_HEADING.format(number)}\n\n{text}"
            else:
                text = f"{questions.ANSWER_HEADING.format(number)}\n\n{questions.PLACEHOLDER}"
                metadata = {"tags": ["answer"]}
        if "supplied" in tags:
            metadata.setdefault("jupyter", {})["source_hidden"] = True
        if "reveal" in tags:  # its stored output would give away a prediction
            metadata.setdefault("jupyter", {})["outputs_hidden"] = True
            metadata["collapsed"] = True
        new_cell = new_code_cell if cell.cell_type == "code" else new_markdown_cell
        yield new_cell(text, metadata=metadata)
    if waiting:
        raise CourseError(f'there is no cell tagged "exercise" for {waiting[0].id}.')
    if question:
        raise CourseError('the last question has no cell tagged "model-answer".')


def _sealed_quiz(code: str) -> str:
    try:
        [statement] = ast.parse(code).body
        question, choices = map(ast.literal_eval, statement.value.args)  # type: ignore[attr-defined]
        key = seal([(right, reason) for _, right, reason in choices])
    except (ValueError, AttributeError):
        raise CourseError(
            'a quiz cell holds one call, of literals: quiz("Question?", [("Choice", True, "Why.")])'
        ) from None
    texts = "".join(f"        {literal(text)},\n" for text, _, _ in choices)
    call = f'quiz(\n    {literal(question)},\n    [\n{texts}    ],\n    key="{key}",\n)'
    return f"# A quiz. Run this cell, then click an answer.\n{call}"


def _declaration(lesson: Lesson) -> NotebookNode:
    pieces = textwrap.wrap(
        student_copy.export(lesson),
        80,
        drop_whitespace=False,
        break_on_hyphens=False,
        expand_tabs=False,
    )
    text = "".join(f"    {piece!r}\n" for piece in pieces)
    code = "# This lesson's checks. Run this cell first.\nimport coursekit\n\n"
    code += f"coursekit.declare(\n{text})"
    return new_code_cell(code, metadata={"jupyter": {"source_hidden": True}})


def _links(course: Course, lesson: Lesson) -> str:
    lessons = list(course.lessons)
    position = lessons.index(lesson)
    neighbours = [("← Previous: {}", position - 1), ("Next: {} →", position + 1)]
    return " · ".join(
        f"[{words.format(f'{lessons[i].id} {lessons[i].title}')}]({lessons[i].name}.ipynb)"
        for words, i in neighbours
        if 0 <= i < len(lessons)
    )
