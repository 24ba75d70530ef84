"""The search for a repair: the cheapest changes first, and more changes to those that help.

A candidate is tried on one failing case, then on a small sample, then on every case and on
fresh ones. Most are dropped after the first call.
"""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, count
from typing import Any

from coursekit.checking.declaring.cases import Case
from coursekit.checking.declaring.exercise import Exercise
from coursekit.checking.repairing.asking import Asker, Try
from coursekit.checking.repairing.closeness import ARGUMENT_CHANGED, RIGHT, closeness
from coursekit.checking.repairing.orders import STOPPED, Candidate, Change
from coursekit.checking.running.protocol import Outcome

BATCH = 32
FAILING_SAMPLE, PASSING_SAMPLE, MAX_SAMPLE = 5, 2, 10
LEAST_STEPS = 300  # for a call in the sample
MOST_STEPS = 20_000  # for any call
FIRST_CHANGES, LATER_CHANGES = 2500, 500  # how many of the cheapest are on offer
JUDGING_WORK = 20  # for one outcome

# A candidate's priority is a cost like that of a change: the lowest is tried first.
ANOTHER_CHANGE = 2.0
PROGRESS = 7.0  # is taken off for going the whole way from the answer to the expected values
LOOKS_THE_SAME = 2.0
SURVEY = 1.5


@dataclass(eq=False)
class Node:
    """A candidate that was tried. `marks` holds the closeness of its outcomes."""

    changes: tuple[Change, ...]
    parent: "Node | None" = None
    outcomes: dict[Case, Outcome] = field(default_factory=dict)
    marks: dict[Case, float] = field(default_factory=dict)
    longest_call: int = 0
    priority: float = 0
    waiting: list[Change] | None = None  # the changes yet to try on it, the cheapest last
    probe: Any = None  # the failing case that they are tried on first

    @property
    def candidate(self) -> Candidate:
        return tuple(change.key for change in self.changes)

    @property
    def right(self) -> bool:
        return all(mark == RIGHT for mark in self.marks.values())

    def child(self, change: Change) -> "Node":
        return Node((*self.changes, change), self)


class Search:
    """`confirm` has the last word on a candidate that is right on `cases` and `fresh()`."""

    def __init__(
        self,
        exercise: Exercise,
        cases: Sequence[Case],
        fresh: Callable[[], Sequence[Case]],
        asker: Asker,
        confirm: Callable[[Candidate], bool],
    ) -> None:
        self.exercise, self.fresh, self.asker, self.confirm = exercise, fresh, asker, confirm
        self.cases = sorted(dict.fromkeys(cases), key=lambda case: len(case.call))
        self.root = Node(())
        self.sample: list[Case] = []
        self.queue: list[tuple[float, int, Node]] = []
        self.tried: set[frozenset[str]] = set()
        self.behaviours: set[str] = set()
        self.alone: dict[str, float] = {}  # what to add to a change's cost, from its first try
        self.order = count()  # breaks ties in the queue

    def find(self, budget: int, most_changes: int) -> tuple[Change, ...]:
        """The changes of a repair, or none."""
        self._run([(self.root, self.cases)], MOST_STEPS)
        if self.root.right:  # then what ran here is not what failed the check
            return ()
        self.sample = _sample(self.root)
        self._queue(self.root, 0)
        while self.queue and self.asker.work < budget:
            batch = self._next_batch(budget)
            self._run([(node, [node.parent.probe]) for node in batch if node.parent])
            hopeful = [node for node in batch if self._is_hopeful(node, most_changes)]
            self._run([(node, self.sample) for node in hopeful])
            for node in hopeful:
                if node.right and self.asker.work < budget and self._passes(node):
                    return self._shortened(node).changes
                if not node.right and len(node.changes) < most_changes:
                    self._keep(node)
        return ()

    def _run(self, work: Sequence[tuple[Node, Sequence[Case]]], steps: int = 0) -> None:
        """Run each node on those of its cases that it has not met."""
        work = [(node, [case for case in cases if case not in node.marks]) for node, cases in work]
        work = [(node, cases) for node, cases in work if cases]
        tries = [Try(node.candidate, cases, steps or _steps(node, cases)) for node, cases in work]
        for (node, cases), (outcomes, longest) in zip(work, self.asker.run(tries)):
            self.asker.work += JUDGING_WORK * sum(not outcome.error for outcome in outcomes)
            node.outcomes.update(zip(cases, outcomes))
            node.marks.update((c, closeness(self.exercise, c, o)) for c, o in zip(cases, outcomes))
            node.longest_call = max(node.longest_call, longest * (steps == 0))

    def _queue(self, node: Node, cost: float) -> None:
        heapq.heappush(self.queue, (node.priority + cost, next(self.order), node))

    def _next_batch(self, budget: int) -> list[Node]:
        batch: list[Node] = []
        while self.queue and len(batch) < BATCH and self.asker.work < budget:
            if self.queue[0][2].waiting is None and len(batch) > BATCH // 4:
                break  # a survey is dear, and this batch may make it needless
            _, _, parent = heapq.heappop(self.queue)
            if parent.waiting is None:
                self._survey(parent)
            else:
                node = parent.child(parent.waiting.pop())
                if frozenset(node.candidate) not in self.tried:
                    self.tried.add(frozenset(node.candidate))
                    batch.append(node)
            if parent.waiting:
                self._queue(parent, parent.waiting[-1].cost)
        return batch

    def _survey(self, node: Node) -> None:
        """Ask which changes could follow those of `node`, and put them in order."""
        known = [case for case in dict.fromkeys([*self.sample, *node.marks]) if case in node.marks]
        failing = [case for case in known if node.marks[case] < RIGHT]
        failing.sort(key=lambda case: node.marks[case] == ARGUMENT_CHANGED)
        passing = [case for case in self.sample if node.marks.get(case) == RIGHT][:2]
        node.probe = failing[0]
        tries = [Try(node.candidate, some, _steps(node, some)) for some in (failing[:3], passing)]
        changes = self.asker.survey(*tries, most=LATER_CHANGES if node.changes else FIRST_CHANGES)
        changes = [change._replace(cost=self._cost(node, change)) for change in changes]
        node.waiting = sorted(changes, key=lambda change: change.cost)[::-1]

    def _cost(self, node: Node, change: Change) -> float:
        if node.marks[node.probe] == ARGUMENT_CHANGED:
            return change.cost + (-2 if "copy" in change.kind else 2)
        if any(change.rule == made.rule for made in node.changes):  # one slip, made twice
            return min(change.cost, 1.5)
        return change.cost + self.alone.get(change.key, 0)

    def _is_hopeful(self, node: Node, most_changes: int) -> bool:
        """Whether its first call earns a candidate a try on the sample."""
        assert node.parent
        probe = node.parent.probe
        before, after = node.parent.outcomes[probe], node.outcomes[probe]
        gain = node.marks[probe] - node.parent.marks[probe]
        if len(node.changes) == 1 and not before.error:
            self.alone[node.changes[0].key] = 3 if after.error else 1 if after == before else 0
        if node.marks[probe] == RIGHT:
            return True
        if len(node.changes) == most_changes:
            return False
        if after.error:
            return _gets_further(before, after)
        if len(node.changes) == 1:
            return after != before and gain > -0.15
        return gain > 0.1 or (gain > 0 and node.marks[probe] >= ARGUMENT_CHANGED)

    def _keep(self, node: Node) -> None:
        """Queue a wrong candidate for further changes. The more it helped, the sooner."""
        assert node.parent
        shared = [case for case in self.sample if case in node.marks and case in node.parent.marks]
        before = sum(node.parent.marks[case] for case in shared) / len(shared)
        after = sum(node.marks[case] for case in shared) / len(shared)
        progress = max(-0.5, (after - before) / max(RIGHT - before, 0.01))
        if node.outcomes[node.parent.probe].error:
            progress = max(progress, 0.25)
        elif node.parent.outcomes[node.parent.probe].error:
            progress = max(progress, 0) + 0.15
        node.priority = node.parent.priority + node.changes[-1].cost + ANOTHER_CHANGE
        node.priority -= PROGRESS * min(progress, 1) ** (0.7 if progress > 0 else 1)
        outcomes = [node.outcomes[case] for case in shared]
        if not any(outcome.error for outcome in outcomes):
            behaviour = repr([(outcome.value, outcome.changed) for outcome in outcomes])
            node.priority += LOOKS_THE_SAME * (behaviour in self.behaviours)
            self.behaviours.add(behaviour)
        self._queue(node, SURVEY)

    def _passes(self, node: Node) -> bool:
        for cases in (lambda: self.cases, self.fresh):
            self._run([(node, cases())], MOST_STEPS)
            if not node.right:
                # The case that caught this candidate is likely to catch the next ones.
                missed = next(case for case, mark in node.marks.items() if mark < RIGHT)
                if missed not in self.sample and len(self.sample) < MAX_SAMPLE:
                    self.sample.append(missed)
                return False
        self.asker.work += 100 * len(node.marks)
        return self.confirm(node.candidate)

    def _shortened(self, node: Node) -> Node:
        """The repair less any change that it can do without."""
        for size in range(1, len(node.changes)):
            for changes in combinations(node.changes, size):
                shorter = self._reached(changes)
                if shorter and shorter.right and self._passes(shorter):
                    return shorter
        return node

    def _reached(self, changes: tuple[Change, ...]) -> Node | None:
        """The node with just these changes, tried on the sample, unless it was tried before."""
        if frozenset(change.key for change in changes) in self.tried:
            return None
        node = self.root
        for change in changes:
            if node.waiting is None and not node.right:
                self._survey(node)
            node = node.child(change)
            self._run([(node, self.sample)])
            if (
                node.outcomes[self.sample[0]].error == STOPPED
            ):  # it needs a change that was left out
                return None
        return node


def _sample(root: Node) -> list[Case]:
    """Some failing cases, the best to try first in front, and some that pass. All are small."""

    def spread(cases: list[Case], size: int) -> list[Case]:
        small = cases[: max(size, len(cases) * 3 // 4)]
        return list(
            dict.fromkeys(small[n * (len(small) - 1) // (size - 1)] for n in range(size) if small)
        )

    marks = root.marks
    failing = [case for case in marks if marks[case] < ARGUMENT_CHANGED]
    failing = failing or [case for case in marks if marks[case] < RIGHT]
    if stopped := [case for case in failing if root.outcomes[case].error == STOPPED]:
        failing = failing[: failing.index(stopped[0]) + FAILING_SAMPLE]  # the rest never ran
    chosen = spread(failing, FAILING_SAMPLE)
    chosen.insert(0, chosen.pop(len(chosen) // 2))  # the smallest may be right by chance
    passing = [case for case in marks if marks[case] >= ARGUMENT_CHANGED and case not in chosen]
    return chosen + spread(passing[len(passing) // 4 :], PASSING_SAMPLE)


def _steps(node: Node, cases: Sequence[Case]) -> int:
    """Enough steps for a right answer, and few enough that an endless loop costs little."""
    size = max((len(case.call) for case in cases), default=0)
    before = node.parent.longest_call if node.parent else 0
    return min(MOST_STEPS, max(LEAST_STEPS + 2 * size, 2 * before))


def _gets_further(before: Outcome, after: Outcome) -> bool:
    """Whether a change got past one error, to meet another."""
    if not before.error or after.error == STOPPED or not (before.line + after.line).isdecimal():
        return False
    if after.line == before.line:
        return before.error in ("NameError", "UnboundLocalError") and after.detail != before.detail
    return int(after.line[:9] or 0) > int(before.line[:9] or 0)
