"""Written questions: the headings that mark them, and reading them from a solution notebook."""

import json
import re
from dataclasses import dataclass

from coursekit.checking import Lesson
from coursekit.course import Course
from coursekit.errors import CourseError

QUESTION = re.compile(r"#+ *Written question ([\w.]*\w)[:.]? *(.*)")
RUBRIC = re.compile(r"\*\*Rubric \((\d+\.?\d*|\.\d+) points?\)\.?\*\*")
ANSWER_HEADING = "#### Your answer to question {}"
MODEL_HEADING = "#### Model answer to question {}"
PLACEHOLDER = "*Write your answer here.*"


@dataclass(frozen=True)
class Question:
    """The texts are Markdown."""

    id: str
    title: str
    text: str
    model_answer: str
    rubric: str
    points: float


def heading_of(question: str) -> re.Match[str]:
    if heading := QUESTION.search(question):
        return heading
    raise CourseError('a question cell needs a heading like "### Written question 4.1: Title".')


def parse(question: str, model_answer: str) -> Question:
    """A question from the text of its two cells."""
    heading, rubric = heading_of(question), RUBRIC.search(model_answer)
    if not rubric:
        raise CourseError(f'the model answer to {heading[1]} needs "**Rubric (2 points).** ...".')
    answer = model_answer[: rubric.start()].removeprefix(MODEL_HEADING.format(heading[1]))
    texts = (heading[2], question[heading.end() :], answer, model_answer[rubric.end() :])
    title, text, answer, marking = (text.strip() for text in texts)
    return Question(heading[1], title, text, answer, marking, float(rubric[1]))


def written_questions(course: Course, lesson: Lesson) -> list[Question]:
    """The lesson's written questions, in order. A lesson that was never built has none."""
    notebook = course.solution_notebook(lesson)
    cells = json.loads(notebook.read_bytes())["cells"] if notebook.exists() else []
    questions, answers = (
        ["".join(cell["source"]) for cell in cells if tag in cell["metadata"].get("tags", ())]
        for tag in ("question", "model-answer")
    )
    return [parse(question, answer) for question, answer in zip(questions, answers)]
