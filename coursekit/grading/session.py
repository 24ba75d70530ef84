"""One hand-in's code, kept ready to be called: started, restarted, and rid of harmful lines."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from coursekit.checking.running.calling import STOPS, TookTooLong
from coursekit.checking.running.protocol import Attempt, Request
from coursekit.grading.answers.names import names_in
from coursekit.grading.answers.statements import Statement
from coursekit.grading.sandbox.process import Stopped, StudentProcess

LEAST_SET_UP_SECONDS = 15.0  # a statement may import a large library or load a corpus
MAX_RESTARTS = 4
OUTCOMES = {
    "time": STOPS[TookTooLong],
    "memory": STOPS[MemoryError],
    "crash": ("error", "Python itself crashed or was shut down while your function was running."),
}
FAULTS = {"time": "ran too long", "memory": "ran out of memory", "crash": "crashed Python"}


class Session:
    """`statements` are run in each new process. No statement can unbind a `guarded` name.

    `failed` says what went wrong with each statement that did not run.
    """

    def __init__(
        self, statements: Sequence[Statement], guarded: Sequence[str], seconds: float, memory: int
    ) -> None:
        # An import inside an answer would otherwise be charged to that answer's time.
        modules = sorted({name for s in statements for name in names_in(s.text).imports})
        self.statements = [Statement(0, 1, f"__import__({name!r})") for name in modules]
        self.statements += statements
        self.guarded, self.seconds, self.memory = tuple(guarded), seconds, memory
        self.failed: dict[Statement, str] = {}
        self.unguarded: list[str] = []
        self._process: StudentProcess | None = None
        self._restarts = 0

    def attempt(self, request: Request, private: dict[str, Callable[..., Any]]) -> Attempt:
        # A crash may have had an outside cause, such as a neighbour that used up the memory.
        for _ in range(2):
            process = self._ready()
            try:
                result = Attempt.from_json(process.ask("attempt", (request, private), self.seconds))
            except (Stopped, ValueError) as stop:
                reason = getattr(stop, "reason", "crash")
                result = Attempt.stopped(*OUTCOMES[reason])
            else:
                reason = ""
            if result.status == "timeout":
                # The line at which a loop is caught differs from run to run, so it is left out.
                status, message = OUTCOMES["memory" if process.grew else "time"]
                result = replace(result, status=status, message=message)
            if result.status in ("timeout", "error"):
                self.reset()
            if reason != "crash":
                break
        return result

    def reset(self) -> None:
        """End the process. The next attempt gets a fresh one."""
        if self._process:
            self._process.end()
        self._process = None

    def _ready(self) -> StudentProcess:
        while self._process is None:
            self._process = StudentProcess(self.memory)
            self.unguarded = self._process.unguarded
            self._set_up(self._process)
        return self._process

    def _set_up(self, process: StudentProcess) -> None:
        """Run the statements. Those that came before what they need are tried again at the end."""
        waiting, first_round = self.statements, True
        seconds = max(self.seconds, LEAST_SET_UP_SECONDS)
        while True:
            early = []
            for statement in waiting:
                try:
                    binds = tuple(names_in(statement.text).binds - {*self.guarded})
                    if (
                        not first_round
                        and binds
                        and json.loads(process.ask("has", (binds,), seconds))
                    ):
                        continue
                    error = json.loads(process.ask("run", (*statement[:3], self.guarded), seconds))
                    if error == "MemoryError":
                        raise Stopped("memory")
                except (Stopped, ValueError, RecursionError) as stop:
                    return self._leave_out(statement, FAULTS[getattr(stop, "reason", "crash")])
                self.failed.pop(statement, None)
                if error:
                    self.failed[statement] = f"raised {str(error)[:100]}"
                if error == "NameError":
                    early.append(statement)
            if len(early) in (0, len(waiting)):
                return None
            waiting, first_round = early, False

    def _leave_out(self, statement: Statement, fault: str) -> None:
        self.reset()
        self.failed[statement] = fault
        self._restarts += 1
        self.statements = [s for s in self.statements if s != statement]
        if self._restarts >= MAX_RESTARTS:  # enough: keep only what cannot stall
            harmless = [
                s for s in self.statements if names_in(s.text).inert or names_in(s.text).defines
            ]
            self.statements = harmless if self._restarts < 2 * MAX_RESTARTS else []
