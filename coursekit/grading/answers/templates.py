"""The student notebooks as they were handed out, to tell a student's work from the lesson's."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from coursekit.checking import Lesson
from coursekit.course import Course
from coursekit.grading.answers.documents import read_cells
from coursekit.grading.answers.statements import statements_of

ENOUGH_TO_RECOGNISE = 3


@dataclass(frozen=True)
class Template:
    """`telltale` are the statements that no other lesson has."""

    texts: frozenset[str]
    statements: frozenset[str]
    telltale: frozenset[str]

    def is_origin_of(self, statements: Collection[str]) -> bool:
        shared = len(self.telltale.intersection(statements))
        return shared >= max(1, min(ENOUGH_TO_RECOGNISE, len(self.telltale) // 2))


def squeezed(text: str) -> str:
    return " ".join(text.split())


def templates_of(course: Course) -> dict[Lesson, Template]:
    texts, statements = {}, {}
    for lesson in course.lessons:
        file = course.student_notebook(lesson)
        cells = read_cells(file.name, file.read_bytes()) if file.exists() else ()
        texts[lesson] = frozenset(squeezed(cell.source) for cell in cells)
        statements[lesson] = frozenset(statement.text for statement in statements_of(cells))
    counts = Counter(text for own in statements.values() for text in own)
    return {
        lesson: Template(
            texts[lesson],
            own,
            frozenset(text for text in own if counts[text] == 1 and "import " not in text),
        )
        for lesson, own in statements.items()
    }
