"""The class report: how it went, what to teach again, and whose hand-in needs a person."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median

from coursekit.checking import Exercise
from coursekit.checking.diagnosing import diagnosis
from coursekit.checking.reporting.result import Result
from coursekit.grading.gradebook.roster import Enrolled
from coursekit.grading.gradebook.totals import Scheme, Standing
from coursekit.grading.pages.feedback import FOLDER, page_names
from coursekit.grading.pages.rendering import render

BANDS = 10


@dataclass
class Group:
    """The students who went wrong on one exercise in the same way."""

    exercise: str
    title: str
    students: list[Standing]

    @property
    def example(self) -> Standing:
        """The one with the least code to read."""
        return min(self.students, key=lambda s: len(s.result.code.get(self.exercise, "")))


def report_page(
    scheme: Scheme,
    standings: Sequence[Standing],
    absent: Sequence[Enrolled],
    notices: Sequence[str],
    changes: Sequence[str],
) -> str:
    present = [standing for standing in standings if standing.handed_in]
    # While answers await marking, the marks so far are all there is to show.
    totals = [
        sum(s.scores[item] or 0 for item in scheme.counted) if s.total is None else s.total
        for s in present
    ]
    return render(
        "report.html",
        scheme=scheme,
        students=present,
        average=mean(totals),
        median=median(totals),
        bands=distribution(totals, scheme.out_of),
        statuses={
            e.id: Counter(s.result.exercises[e.id].status for s in present)
            for e in scheme.exercises
        },
        mistakes=diagnosed(scheme, present),
        undiagnosed=undiagnosed(scheme, present),
        attention=[standing for standing in standings if standing.concerns],
        absent=absent,
        notices=notices,
        changes=changes,
        pages={s: f"{FOLDER}/{n}" for s, n in page_names([s.student for s in present]).items()},
    )


def distribution(totals: Sequence[float], out_of: float) -> list[int]:
    """How many totals lie in each tenth of the points. Full marks are in the last."""
    bands = Counter(min(int(round(BANDS * t / (out_of or 1), 9)), BANDS - 1) for t in totals)
    return [bands[band] for band in range(BANDS)]


def diagnosed(scheme: Scheme, standings: Sequence[Standing]) -> list[Group]:
    """The named mistakes, commonest first."""
    groups = defaultdict(list)
    for exercise, standing, result in _failures(scheme, standings):
        if result.mistake:
            groups[exercise, result.mistake].append(standing)
    return _largest_first(
        [Group(e.id, _title(e, mistake), who) for (e, mistake), who in groups.items()]
    )


def _title(exercise: Exercise, mistake: str) -> str:
    """The first sentence says what is wrong. The rest is advice to the student."""
    first = re.split(r"(?<=[.?]) (?=[A-Z])", diagnosis.title(exercise, mistake))[0]
    return f"{first} [{mistake}]"


def undiagnosed(scheme: Scheme, standings: Sequence[Standing]) -> list[Group]:
    """The other failures. An answer that gave no outputs to compare goes by its message."""
    groups = defaultdict(list)
    for exercise, standing, result in _failures(scheme, standings):
        if not result.mistake:
            groups[exercise.id, result.status, result.behaviour or result.message].append(standing)
    return _largest_first([Group(e, status, who) for (e, status, _), who in groups.items()])


def _failures(
    scheme: Scheme, standings: Sequence[Standing]
) -> list[tuple[Exercise, Standing, Result]]:
    return [
        (exercise, standing, result)
        for exercise in scheme.exercises
        for standing in standings
        if (result := standing.result.exercises.get(exercise.id)) is not None
        and result.status not in ("passed", "unattempted")
    ]


def _largest_first(groups: list[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: -len(group.students))
