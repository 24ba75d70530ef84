"""What passes between the stages of grading: hand-ins on the way in, results on the way out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from coursekit.checking import Lesson
from coursekit.checking.reporting.result import Result


@dataclass(frozen=True)
class HandInFile:
    """One file that a student handed in. It is read on demand, as a class may not fit in memory.

    Of two files for one lesson, the one with the greater `recency` is the later. `read` raises
    CourseError or OSError when the file cannot be had.
    """

    name: str
    read: Callable[[], bytes]
    recency: tuple[float, ...] = ()


@dataclass
class HandIn:
    """All that one student handed in. `student` is the id that results are filed under."""

    student: str
    name: str = ""
    files: list[HandInFile] = field(default_factory=list)
    late: bool = False
    problems: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class AnswerPart:
    """A cell of a written answer, or one of a cell's outputs.

    A picture's `content` is a data: URI. So is each of `attachments`, which holds the pictures
    that were pasted into a Markdown cell, by the name that follows "attachment:" in its text.
    """

    kind: Literal["markdown", "code", "output", "picture"]
    content: str
    attachments: Mapping[str, str] = field(default_factory=dict)


@dataclass
class StudentResult:
    """One student's automatic results. `code` is by exercise id.

    `written` holds each written answer as text, by question id, and `written_parts` holds it as
    the notebook shows it.
    """

    name: str = ""
    late: bool = False
    problems: list[str] = field(default_factory=list)
    exercises: dict[str, Result] = field(default_factory=dict)
    code: dict[str, str] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)  # lesson id -> the file that was graded
    written_parts: dict[str, tuple[AnswerPart, ...]] = field(default_factory=dict)


@dataclass
class Graded:
    """A whole class. `changes` is since the last run, and `notices` are to be said once."""

    lessons: Sequence[Lesson]
    students: dict[str, StudentResult]
    changes: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
