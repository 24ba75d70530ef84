"""The answer to each exercise in one file, or the reason why there is none to run."""

import re
import sys
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from coursekit.grading.answers.documents import Cell
from coursekit.grading.answers.names import names_in
from coursekit.grading.answers.slicing import Program
from coursekit.grading.answers.statements import Statement, defined_in, statements_of
from coursekit.grading.answers.templates import squeezed

CHECKED_AS = re.compile(
    r"""(?:\w+\.)?check\(\s*(\w+)\s*,\s*(?:exercise\s*=\s*)?["'](\w+)["']\s*\)"""
)
MAX_CODE = 20_000


class Obstacle(NamedTuple):
    """Why an answer that was written cannot be run."""

    status: str
    message: str
    problem: str  # the same, for the instructor
    code: str


class Answers:
    """`provided` holds the lesson's own statements and (squeezed) cells."""

    def __init__(self, cells: Sequence[Cell], provided: Collection[str]) -> None:
        self.statements = statements_of(cells)
        self.provided = provided
        self.texts = [cell for cell in cells if cell.kind == "text" and "def " in cell.source]
        self.own = [s for s in self.statements if s.text not in provided or s.error]
        # check(my_function, exercise="sigmoid") names an answer that is not there otherwise.
        for statement in list(self.own):
            named = CHECKED_AS.fullmatch(statement.text)
            if named and named[1] != named[2] and named[2] not in self.attempted(strictly=True):
                self.own.append(statement._replace(text=f"{named[2]} = {named[1]}"))
                self.statements.append(self.own[-1])

    @cached_property
    def program(self) -> Program:
        """The lesson's imports count even if their cell is gone: the kernel still had them."""
        bound = {name for s in self.statements if not s.error for name in names_in(s.text).binds}
        lost = [
            Statement(0, 1, text)
            for text in sorted(t for t in self.provided if t.startswith(("import ", "from ")))
            if not names_in(text).binds & bound
        ]
        return Program(lost + self.statements, self.provided)

    def attempted(self, strictly: bool) -> set[str]:
        """The names that the student defined; if not `strictly`, assigned or imported too."""
        found = {name for cell in self._own_texts for name in defined_in(cell.source)}
        for statement in self.own:
            names = names_in(statement.text)
            if statement.error:
                found.update(defined_in(statement.text))
            elif not names.blank:
                found.update(
                    names.binds & {*defined_in(statement.text)} if strictly else names.binds
                )
        return found

    def obstacle(self, name: str) -> Obstacle | None:
        binders = [self.program.names[i] for i in self.program.own_binders(name)]
        if any(names.defines or name not in names.reads for names in binders):
            return None
        for statement in reversed(self.own):
            if statement.error and name in defined_in(statement.text):
                where = statement.error.partition("\n")[0]
                message = (
                    f"Python cannot read this answer: there is a syntax error in {statement.error}"
                )
                problem = f"{name} has a syntax error in {where.rstrip('.')}."
                if "f-string" in where and sys.version_info < (3, 12):
                    problem += " Python 3.12 allows more in f-strings: try grading with that."
                return Obstacle("error", message, problem, statement.text)
        for cell in reversed(self._own_texts):
            if name in defined_in(cell.source):
                where = f"cell {cell.number}, in Markdown, raw text or comments, so it never runs"
                message = f"Your answer is in {where}. Make it a code cell, and run it."
                return Obstacle("unattempted", message, f"{name} is in {where}.", cell.source)
        return None

    def code(self, name: str, exercises: Collection[str]) -> str:
        """The student's last definition of `name`, below the helpers and constants it names."""
        program = self.program
        shown: set[int] = set()
        waiting, seen = [name], set(exercises)
        while waiting:
            binders = program.own_binders(waiting.pop())
            definitions = [i for i in binders if program.names[i].defines]
            for i in definitions[-1:] or binders[-1:]:
                shown.add(i)
                waiting += program.names[i].reads - seen
                seen |= program.names[i].reads
        return "\n\n".join(program.statements[i].text for i in sorted(shown))[:MAX_CODE]

    def reaches(self, name: str) -> set[str]:
        """Every global name that the answer may read."""
        needed: list[Statement] = self.program.needed([name])
        return {read for statement in needed for read in names_in(statement.text).reads}

    def may_leave_traces(self, name: str) -> bool:
        """Whether calling the answer could change anything but its own local variables."""
        needed = [names_in(statement.text) for statement in self.program.needed([name])]
        return any(n.changes or n.imports or n.unbounded or not n.inert for n in needed)

    @cached_property
    def _own_texts(self) -> list[Cell]:
        return [cell for cell in self.texts if squeezed(cell.source) not in self.provided]
