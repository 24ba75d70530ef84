"""Checking an answer that was typed into a page.

The page's answers are put into the lesson's notebook. The grader's slicer then chooses the
statements that the answer needs, so a cell that loads a corpus or draws a figure is left out. They
run in a fresh namespace, and the notebook's own `check` gives the verdict.
"""

import ast
import builtins
import io
import linecache
import re
import traceback
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict
from typing import Any

from coursekit import check, declare, hint, solution
from coursekit.checking import Exercise
from coursekit.checking.running.stand_ins import replaced
from coursekit.grading.answers.documents import Cell
from coursekit.grading.answers.finding import Answers
from coursekit.grading.answers.statements import Statement, statements_of
from coursekit.grading.answers.templates import Template
from coursekit.notebook.finding import known_course
from coursekit.site.in_page.cells import as_python, for_the_grader, read_notebook

MOST_PRINTED = 10_000  # characters
NO_MODULE = re.compile(r"No module named '(\w+)")
ELSEWHERE = 'Choose "Download my notebook", and run the check in Jupyter or Colab.'


class Worksheet:
    """One lesson's student notebook. `homes` has the position of each exercise's cell."""

    def __init__(self, name: str, notebook: str) -> None:
        self.cells = read_notebook(notebook)
        self.given = for_the_grader(self.cells)
        self.template = Template.of(self.given)
        for statement in statements_of(self.given):
            if statement.text.startswith("coursekit.declare("):
                declare(ast.literal_eval(statement.text.removeprefix("coursekit.declare")))
        lesson = next(each for each in known_course().lessons if each.name == name)
        self.exercises: dict[str, Exercise] = {each.id: each for each in lesson.exercises}
        positions = [i for i, cell in enumerate(self.cells) if "exercise" in cell.tags]
        self.homes = dict(zip(self.exercises, positions))
        self._hints: dict[str, list[dict[str, str]]] = {}

    def check(self, name: str, answers: Mapping[str, str]) -> dict[str, Any]:
        """The fields of the result, with its headline and what the answer's cell printed."""
        typed = list(self.cells)
        for other, code in answers.items():
            typed[self.homes[other]] = typed[self.homes[other]]._replace(source=code)
        try:
            as_python(typed[self.homes[name]].source)
        except SyntaxError as error:
            place = "".join(traceback.format_exception_only(error)[1:]).rstrip()
            message = f"Python cannot read line {error.lineno}.\n{_indented(place)}"
            return _verdict("error", f"{name}: has a syntax error", message)

        run = Run(for_the_grader(typed), self.homes[name])
        for statement in self._needed(name, run.cells):
            run.execute(statement, is_own=statement.cell in self.homes.values())
        # `check` looks for the answer among the variables of its caller.
        result = eval("check(name)", run.namespace, {"check": check, "name": name})
        verdict = asdict(result) | {"headline": result.headline, "printed": run.printed.getvalue()}
        if result.status == "passed":
            return verdict
        if lacking := NO_MODULE.search("\n".join([*run.errors, result.message])):
            reason = (
                f"Your answer needs the package {lacking[1]}, and this page has only NumPy and "
                "the standard library. If that name is right, the answer may be too."
            )
            return _elsewhere(name, run.lesson_fault or reason)
        if run.lesson_fault:
            return _elsewhere(name, run.lesson_fault)
        if result.status == "unattempted" and run.failed_here:
            message = "Your code stopped before it defined the answer."
            headline = f"{name}: stopped with an error"
            return verdict | {"status": "error", "headline": headline, "message": message}
        return verdict

    def hints(self, name: str) -> list[dict[str, str]]:
        """Every hint, the weakest first. The page shows one more at each press."""
        if name not in self._hints:
            self._hints[name] = [asdict(hint(name)) for _ in self.exercises[name].hints]
        return self._hints[name]

    def solution(self, name: str) -> dict[str, str]:
        return asdict(solution(name))

    def _needed(self, name: str, cells: list[Cell]) -> list[Statement]:
        """All of the answer's own cell, so that a `print` there is seen, and what that needs."""
        program = Answers(cells, self.template, self.exercises).program
        own = [i for i, each in enumerate(program.statements) if each.cell == self.homes[name]]
        positions = {*own, *program.needed({name} | program.read_by(own))}
        return [program.statements[i] for i in sorted(positions)]


class Run:
    """A namespace, and what went wrong in it. Only the cell numbered `shown` may print."""

    def __init__(self, cells: list[Cell], shown: int) -> None:
        self.cells, self.shown = cells, shown
        self.namespace: dict[str, Any] = {"__name__": "__main__"}
        self.printed = Printed()
        self.errors: list[str] = []
        self.failed_here = False
        self.lesson_fault = ""

    def execute(self, statement: Statement, is_own: bool) -> None:
        """As under `grade`, a statement that fails does not keep the next from running."""
        is_shown = statement.cell == self.shown
        stream = self.printed if is_shown else Printed()
        try:
            with (
                redirect_stdout(stream),
                redirect_stderr(stream),
                replaced(vars(builtins), "input", _no_input),
            ):
                self._evaluate(statement)
        except BaseException as error:
            text = traceback.format_exception_only(error)[-1].strip()
            self.errors.append(text)
            self.failed_here |= is_shown
            first_line = statement.text.partition("\n")[0]
            if is_own:
                where = f"Line {statement.line}" if is_shown else "A line of another answer"
                self.printed.write(f"{where} failed: {first_line}\n{text}\n")
            elif not self.lesson_fault:
                self.lesson_fault = (
                    "Your answer needs a part of the lesson that cannot run in a browser:\n"
                    + _indented(first_line)
                )

    def _evaluate(self, statement: Statement) -> None:
        source, file = self.cells[statement.cell].source, f"<cell {statement.cell}>"
        # The check finds the answer's lines here.
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        text = "\n" * (statement.line - 1) + statement.text
        is_last = statement == statements_of([self.cells[statement.cell]])[-1]
        if is_last and isinstance(ast.parse(text).body[0], ast.Expr):  # a notebook shows its value
            value = eval(compile(text, file, "eval", dont_inherit=True), self.namespace)
            print("" if value is None else f"{value!r}\n", end="")
        else:
            exec(compile(text, file, "exec", dont_inherit=True), self.namespace)


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        room = MOST_PRINTED - self.tell()
        if room >= 0:
            super().write(text[:room] + ("\n[The rest is not shown.]" if len(text) > room else ""))
        return len(text)


def _no_input(*_: Any) -> str:
    raise EOFError("input() does not work in this page.")


def _elsewhere(name: str, reason: str) -> dict[str, Any]:
    return _verdict("elsewhere", f"{name}: cannot be checked here", f"{reason}\n{ELSEWHERE}")


def _verdict(status: str, headline: str, message: str) -> dict[str, Any]:
    return {"status": status, "score": 0, "headline": headline, "message": message}


def _indented(text: str) -> str:
    return "\n".join(f"    {line}" for line in text.splitlines())
