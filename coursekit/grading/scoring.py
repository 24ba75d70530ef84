"""The unit of work: score one lesson of one hand-in. It needs no files, so it can run anywhere."""

import hashlib
import re
import tempfile
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import cast

import coursekit
from coursekit.checking import Exercise, Lesson
from coursekit.checking.reporting.result import Result, Status
from coursekit.checking.running.calling import NOT_ATTEMPTED
from coursekit.checking.running.protocol import Attempt, Request
from coursekit.checking.verdict import assess
from coursekit.course import Course, load_course
from coursekit.errors import CourseError
from coursekit.grading.answers.documents import Cell
from coursekit.grading.answers.finding import Answers
from coursekit.grading.answers.names import names_in
from coursekit.grading.session import Session


@dataclass(frozen=True)
class Rules:
    """What is the same for the whole class. `private` is a private course's file name and text."""

    seed: str
    seconds: float
    memory: int
    private: tuple[str, bytes] | None
    version: str


@dataclass(frozen=True)
class Task:
    rules: Rules
    lesson: str
    cells: tuple[Cell, ...]
    provided: frozenset[str]


@dataclass
class Scored:
    results: dict[str, Result] = field(default_factory=dict)
    code: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    unguarded: list[str] = field(default_factory=list)


@cache
def version() -> str:
    """Changes whenever the code that decides a grade does."""
    package, digest = Path(coursekit.__file__).parent, hashlib.sha256()
    for part in ("checking", "exercises", "grading", "reference"):
        for file in sorted((package / part).rglob("*.py"), key=Path.as_posix):
            digest.update(file.read_bytes().replace(b"\r", b""))
    return digest.hexdigest()


@lru_cache(maxsize=4)
def _course(private: tuple[str, bytes] | None) -> Course:
    if private is None:
        return load_course()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, private[0])
        file.write_bytes(private[1])
        return load_course(file)


def unattempted(exercise: Exercise, message: str = "No answer was found.") -> Result:
    return Result(exercise.id, "unattempted", 0, exercise.points, None, message)


def score(task: Task) -> Scored:
    rules = task.rules
    if rules.version != version():
        raise CourseError("A worker has another version of coursekit. Install the same on all.")
    lesson = _course(rules.private).lesson(task.lesson)
    ids = [exercise.id for exercise in lesson.exercises]
    answers, scored = Answers(task.cells, task.provided), Scored()
    obstacles = {name: answers.obstacle(name) for name in ids}
    program = answers.program
    to_run = [n for n in ids if not obstacles[n] and (program.own_binders(n) or program.unbounded)]
    session = Session(program.needed(to_run), [*ids, *lesson.provided], rules.seconds, rules.memory)
    try:
        for exercise in lesson.exercises:
            name, result = exercise.id, unattempted(exercise)
            if obstacle := obstacles[name]:
                result = replace(
                    result, status=cast(Status, obstacle.status), message=obstacle.message
                )
                scored.problems.append(obstacle.problem)
            elif name in to_run:
                result = _assess(exercise, lesson, answers, session, rules)
            scored.results[name] = result
            if code := obstacle.code if obstacle else answers.code(name, ids):
                scored.code[name] = code
    finally:
        session.reset()
    scored.unguarded = session.unguarded
    scored.problems += [
        f"The statement in {statement.place} {fault}, and was left out."
        for statement, fault in session.failed.items()
        if statement.cell and not fault.startswith("raised")
    ]
    return scored


def _assess(
    exercise: Exercise, lesson: Lesson, answers: Answers, session: Session, rules: Rules
) -> Result:
    attempts: list[Attempt] = []

    def try_answer(request: Request) -> Attempt:
        known = _course(rules.private).exercises if rules.private else {}
        private = {name: known[name].reference for name in request.stand_ins if name in known}
        attempt = session.attempt(request, private)
        if attempt.uses is None:  # it was killed before it could say
            reached = answers.reaches(exercise.id)
            attempt = replace(attempt, uses=tuple(n for n in request.earlier if n in reached))
        attempts.append(attempt)
        return attempt

    result = assess(exercise, lesson, try_answer, rules.seed)
    if rules.private and len(attempts) > 1 and result.status != "passed":
        # That attempt could see a private reference, so nothing that it wrote may be shown.
        shown = assess(exercise, lesson, lambda _: attempts[0], rules.seed)
        result = replace(shown, score=result.score)
    # Whatever a wrong answer left behind must not cost the next one.
    if (result.status != "passed" or len(attempts) > 1) and (
        rules.private or answers.may_leave_traces(exercise.id)
    ):
        session.reset()
    if result.status == "passed":
        return result
    if attempts[0] == NOT_ATTEMPTED:
        result = unattempted(exercise)
    # An address differs from run to run, and means nothing to the reader.
    message = re.sub(r" at 0x[0-9a-fA-F]{6,}", "", result.message)
    needed = answers.program.needed([exercise.id]) if session.failed else []
    for statement in [s for s in needed if s in session.failed and names_in(s.text).binds][:3]:
        message += f"\nThe statement in {statement.place} {session.failed[statement]}."
        if result.status == "unattempted" and exercise.id in names_in(statement.text).binds:
            result = replace(result, status="error")
            message = message.replace("No answer was found.", "Your answer was never defined.")
    return replace(result, message=message)
