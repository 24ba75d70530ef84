"""Which of a student's files is graded for which lesson. Contents decide, never the file's name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from coursekit.checking import Lesson
from coursekit.course import Course
from coursekit.errors import CourseError
from coursekit.grading.answers.documents import Cell, read_cells
from coursekit.grading.answers.finding import Answers
from coursekit.grading.answers.statements import statements_of
from coursekit.grading.answers.templates import templates_of
from coursekit.grading.records import HandIn, HandInFile


@dataclass(frozen=True)
class Document:
    """A file that could be read.

    provided: the statements and cells of the student notebooks that it was made from.
    attempts: for each lesson, how many of its exercises have an answer here.
    lessons: those that it is a hand-in for. Writing a `sigmoid` of one's own in lesson 05 does
        not make that notebook a hand-in for lesson 04.
    """

    name: str
    recency: tuple[float, ...]
    cells: tuple[Cell, ...]
    provided: frozenset[str]
    attempts: dict[Lesson, int]
    lessons: set[Lesson]


@dataclass
class Papers:
    """One student's files, and why any could not be read."""

    documents: list[Document] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def attempted(self) -> set[Lesson]:
        return {each for d in self.documents for each in d.lessons if d.attempts[each]}

    def choose(self, lesson: Lesson) -> tuple[Document | None, str]:
        """The file to grade, and a sentence for the instructor if there was not exactly one."""
        candidates = [d for d in self.documents if lesson in d.lessons]
        candidates = candidates or [d for d in self.documents if d.attempts[lesson]]
        if not candidates:
            found = [
                f"{d.name} is for lesson {' and '.join(sorted(each.id for each in d.lessons))}"
                if d.lessons
                else f"{d.name} holds none of its exercises"
                for d in self.documents
            ]
            why = f": {'; '.join(found)}" if found else ""
            return None, f"No readable file was handed in for lesson {lesson.id}{why}."

        def rank(d: Document) -> tuple[object, ...]:
            count = d.attempts[lesson]
            return count > 0, d.recency, count, d.name.lower().endswith(".ipynb"), _stem(d.name)

        *others, chosen = sorted(candidates, key=rank)
        if not others:
            return chosen, ""
        decisive = (why for why, a, b in zip(REASONS, rank(chosen), rank(others[-1])) if a != b)
        return chosen, (
            f"There are {len(candidates)} files for lesson {lesson.id}: {chosen.name} was graded, "
            f"as {next(decisive, REASONS[-1])}, and not {' or '.join(d.name for d in others)}."
        )


REASONS = (
    "the only one with answers",
    "the later",
    "the one with more answers",
    "the notebook",
    "the last by name",
)


def _stem(name: str) -> tuple[str, str]:
    """Sorts "hw" before "hw (1)", which was saved later, and "hw9" before "hw10"."""
    stem = name.rpartition(".")[0].casefold()
    return re.sub(r"\d+", lambda number: number[0].zfill(20), stem), name


class Sorter:
    def __init__(self, course: Course) -> None:
        self.templates = templates_of(course)
        self._provided = cache(self._provided_by)  # one set for a whole class

    def sort(self, handin: HandIn) -> Papers:
        papers = Papers()
        for file in handin.files:
            try:
                papers.documents.append(self._read(file))
            except CourseError as error:
                named = file.name in str(error)
                papers.problems.append(str(error) if named else f"{file.name}: {error}")
            except OSError as error:
                papers.problems.append(f"{file.name} cannot be read: {error.strerror or error}.")
            except (RecursionError, MemoryError):
                papers.problems.append(f"{file.name} is nested too deeply to be read.")
        return papers

    def _provided_by(self, origins: Sequence[Lesson]) -> frozenset[str]:
        templates = [self.templates[lesson] for lesson in origins]
        return frozenset().union(*(template.statements | template.texts for template in templates))

    def _read(self, file: HandInFile) -> Document:
        cells = read_cells(file.name, file.read())
        texts = {statement.text for statement in statements_of(cells)}
        origins = tuple(each for each, t in self.templates.items() if t.is_origin_of(texts))
        provided = self._provided(origins)
        answers = Answers(cells, provided)
        defined, bound = (self._count(answers.attempted(strictly)) for strictly in (True, False))
        if origins:
            lessons = {
                *origins,
                *(each for each, n in defined.items() if 2 * n > len(each.exercises)),
            }
        else:
            lessons = {
                each for each, n in (defined if any(defined.values()) else bound).items() if n
            }
        attempts = {each: (bound if each in lessons else defined)[each] for each in bound}
        return Document(file.name, file.recency, cells, provided, attempts, lessons)

    def _count(self, names: set[str]) -> dict[Lesson, int]:
        return {each: sum(e.id in names for e in each.exercises) for each in self.templates}
