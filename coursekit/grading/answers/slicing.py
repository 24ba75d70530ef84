"""Choosing the statements that the answers depend on, so that the rest need not be run.

Of the student's own statements, every one is kept that binds a needed name or could change the
object behind one: directly, through an alias, or by calling a function that does. The lesson's
statements are known to be well behaved and are often slow, so only the latest binding is kept.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from coursekit.grading.answers.names import names_in
from coursekit.grading.answers.statements import Statement

Index = defaultdict[str, list[int]]


class Program:
    """The statements of one file. `provided` holds the texts of the lesson's own."""

    def __init__(self, statements: Sequence[Statement], provided: Collection[str]) -> None:
        self.statements = [statement for statement in statements if not statement.error]
        self.names = [names_in(statement.text) for statement in self.statements]
        self.is_own = [statement.text not in provided for statement in self.statements]
        self.own_awake = [
            i for i, own in enumerate(self.is_own) if own and not self.statements[i].dormant
        ]
        self.binders: Index = defaultdict(list)
        self.readers: Index = defaultdict(list)  # the student's statements only
        self.touchers: Index = defaultdict(list)  # the lesson's statements only
        for i, names in enumerate(self.names):
            for name in names.binds:
                self.binders[name].append(i)
            if self.statements[i].dormant:
                continue
            index = self.readers if self.is_own[i] else self.touchers
            for name in names.reads if self.is_own[i] else names.changes | names.methods_of:
                index[name].append(i)

    def own_binders(self, name: str) -> list[int]:
        """The student's statements that bind the name. Dormant ones count if nothing else does."""
        written = [i for i in self.binders[name] if not self.names[i].blank]
        awake = [i for i in written if not self.statements[i].dormant]
        return [i for i in awake or written if self.is_own[i]]

    @property
    def unbounded(self) -> list[int]:
        return [i for i in self.own_awake if self.names[i].unbounded]

    def needed(self, wanted: Iterable[str]) -> list[Statement]:
        """What must run, in the file's order, for these names to end as they would in Jupyter."""
        return [self.statements[i] for i in sorted(_Slice(self, wanted).kept)]


class _Slice:
    """A search for names that are needed, and for names through which a needed one may change."""

    def __init__(self, program: Program, wanted: Iterable[str]) -> None:
        self.program = program
        self.end = len(program.statements)
        self.kept: set[int] = set()
        self.needs = [(name, self.end) for name in wanted]  # a name, and where it is read
        self.handles: list[str] = []
        for i in program.own_awake:
            if program.names[i].unbounded or program.names[i].sets_attributes:
                self._may_change_something(i)
        seen_needs, seen_handles = set(), set()
        while self.needs or self.handles:
            if self.needs:
                if (need := self.needs.pop()) not in seen_needs:
                    seen_needs.add(need)
                    self._supply(*need)
            elif (handle := self.handles.pop()) not in seen_handles:
                seen_handles.add(handle)
                for i in program.readers[handle]:
                    self._may_change_something(i)

    def _keep(self, i: int, read_at: int) -> None:
        names = self.program.names[i]
        if names.defines:  # a function reads its globals when it is called
            self.needs += [(name, read_at) for name in names.reads]
        if i not in self.kept and not names.inert:
            self.needs += [(name, i) for name in names.reads]
        self.kept.add(i)

    def _may_change_something(self, i: int) -> None:
        names = self.program.names[i]
        self.handles += names.binds
        if not names.inert:
            self._keep(i, self.end)

    def _supply(self, name: str, read_at: int) -> None:
        program = self.program
        own = program.own_binders(name)
        for i in own + self._from_the_lesson(name, read_at, own):
            self._keep(i, read_at)
            if not program.names[i].inert:
                # Names that are bound together may share state, as two closures do.
                self.handles += program.names[i].binds
        for i in program.readers[name]:
            if name in program.names[i].changes:
                self._may_change_something(i)

    def _from_the_lesson(self, name: str, read_at: int, own: list[int]) -> list[int]:
        program = self.program
        binders = [i for i in program.binders[name] if not program.is_own[i]]
        if own and read_at == self.end:
            # A later cell of the lesson that happens to use the student's name takes nothing away.
            return [i for i in binders if i < own[0] and program.names[i].inert]
        before = [i for i in binders if i < read_at] or binders[: 0 if own else 1]
        start = max((i for i in before if program.names[i].always_binds), default=0)
        chosen = [i for i in before if i >= start]
        if all(program.names[i].inert for i in chosen):
            return chosen
        return chosen + [i for i in program.touchers[name] if start < i < read_at]
