"""Judging the answers in one file, each with the chances that the notebook gave it."""

import re
from dataclasses import replace

from coursekit.checking import Exercise, Lesson
from coursekit.checking.reporting.result import Result
from coursekit.checking.running.calling import NOT_ATTEMPTED
from coursekit.checking.running.protocol import Attempt, Request
from coursekit.checking.verdict import assess
from coursekit.grading.answers import rebinding
from coursekit.grading.answers.finding import Answers
from coursekit.grading.session import Session, Setting

NO_ANSWER = "No answer was found."
SHORT_WAIT = 0.1  # of the time limit, for an answer that calls a function known to loop


def unattempted(exercise: Exercise, message: str = NO_ANSWER) -> Result:
    return Result(exercise.id, "unattempted", 0, exercise.points, None, message)


class Grader:
    """One session serves all the answers in `names`. Only a failure may start others."""

    def __init__(
        self, lesson: Lesson, answers: Answers, names: list[str], setting: Setting, seed: str
    ) -> None:
        self.lesson, self.answers, self.setting, self.seed = lesson, answers, setting, seed
        self.program = answers.program
        self.positions = self.program.needed(names)
        self.session = self._session(self.positions)
        self.looping: set[str] = set()  # functions that have used up the time limit

    def close(self) -> None:
        self.session.reset()

    def result(self, exercise: Exercise) -> Result:
        result = self._assess(exercise, self.session)
        if result.status == "passed":
            return result
        # Whatever a wrong answer left behind must not cost the next one.
        if self.answers.may_leave_traces(exercise.id):
            self.session.reset()
        defined_at = self._position_of(exercise.id)
        if defined_at is None or result.status == "unattempted":
            return self._with_failed_statements(result)
        for run in rebinding.earlier_runs(self.program, exercise.id, defined_at, self.positions):
            earlier = self._assess_afresh(exercise, run)
            if earlier.score > result.score or earlier.status == "passed":
                result = replace(earlier, message=f"{run.remark}\n{earlier.message}")
            if result.status == "passed":
                return result
        for run in rebinding.runs_without_a_rebinding(self.program, exercise.id):
            if self._assess_afresh(exercise, run).status == "passed":
                result = replace(result, message=f"{run.remark}\n{result.message}")
                break
        return self._with_failed_statements(result)

    def _session(self, positions: list[int]) -> Session:
        return Session([self.program.statements[i] for i in positions], self.setting)

    def _assess_afresh(self, exercise: Exercise, run: rebinding.Run) -> Result:
        self.session.reset()  # one process at a time
        session = self._session(run.positions)
        try:
            return self._assess(exercise, session)
        finally:
            session.reset()

    def _assess(self, exercise: Exercise, session: Session) -> Result:
        attempts: list[Attempt] = []

        def try_answer(request: Request) -> Attempt:
            attempts.append(self._attempt(request, session))
            if request.secret:  # it has seen a private reference
                session.reset()
            return attempts[-1]

        result = assess(exercise, self.lesson, try_answer, self.seed)
        if len(attempts) > 1 and self.answers.may_leave_traces(exercise.id):
            session.reset()
        if attempts[0] == NOT_ATTEMPTED:
            return unattempted(exercise)
        # An address differs from run to run, and means nothing to the reader.
        return replace(result, message=re.sub(r" at 0x[0-9a-fA-F]{6,}", "", result.message))

    def _attempt(self, request: Request, session: Session) -> Attempt:
        attempt = self._short_attempt(request, session) if self.looping else None
        if attempt is None:
            attempt = session.attempt(request, self.setting.seconds)
            if session.out_of_time:
                self.looping |= {request.exercise, session.stuck_in} - {""}
        if attempt.uses is None:  # it was killed before it could say
            reached = self.answers.reaches(request.exercise)
            attempt = replace(attempt, uses=tuple(n for n in request.earlier if n in reached))
        return attempt

    def _short_attempt(self, request: Request, session: Session) -> Attempt | None:
        """Wait only briefly for a loop that was waited for before. None asks for the full time."""
        reached = self.answers.reaches(request.exercise) | {request.exercise}
        loops = self.looping & reached - {*request.stand_ins}
        if not loops:
            return None
        attempt = session.attempt(request, self.setting.seconds * SHORT_WAIT)
        # A looping earlier answer is replaced next, and that attempt gets the full time.
        if not session.out_of_time or session.stuck_in in loops or loops & {*request.earlier}:
            return attempt
        return None

    def _position_of(self, name: str) -> int | None:
        """The statement that gave the name its answer."""
        place, statements = self.session.places.get(name), self.program.statements
        found = [i for i in self.positions if [statements[i].cell, statements[i].line] == place]
        binding = [i for i in found if name in self.program.names[i].binds]
        return next(iter(binding + found), None)

    def _with_failed_statements(self, result: Result) -> Result:
        """The result, with the statements that the answer needs and that did not run."""
        failed = self.session.raised | self.setting.left_out
        needed = self.program.needed([result.exercise]) if failed else []
        binders = [i for i in needed if self.program.names[i].binds]
        for i in [i for i in binders if self.program.statements[i] in failed][:3]:
            statement = self.program.statements[i]
            if result.status == "unattempted" and result.exercise in self.program.names[i].binds:
                message = result.message.replace(NO_ANSWER, "Your answer was never defined.")
                result = replace(result, status="error", message=message)
            line = f"The statement in {statement.place} {failed[statement]}."
            result = replace(result, message=f"{result.message}\n{line}")
        return result
