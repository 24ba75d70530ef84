"""Which problem comes next: in a fixed series from a seed, or by what a student got wrong."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count, zip_longest
from random import Random

from coursekit.errors import CourseError
from coursekit.problems.lessons import KINDS, LESSON_OF
from coursekit.problems.problem import Kind, Problem

REMEMBERED = 5  # results of each kind


def kinds_of(*topics: object) -> list[Kind]:
    """The kinds for lessons ("02", 2, "02_smoothing"), ranges ("01-04") and ids, or else all."""
    text = re.sub(r"\s*[-–]\s*", "-", " ".join(map(str, topics)).lower())
    wanted = {name for word in re.findall(r"[^\s,'\[\]()]+", text) for name in _names(word)}
    every = [kind for kinds in KINDS.values() for kind in kinds]
    return [kind for kind in every if not wanted or wanted & {kind.id, LESSON_OF[kind.id]}]


def _names(word: str) -> list[str]:
    if word in LESSON_OF:
        return [word]
    ends = [end.partition("_")[0].zfill(2) for end in word.split("-")]
    if len(ends) <= 2 and all(end in KINDS for end in ends):
        return [lesson for lesson in KINDS if min(ends) <= lesson <= max(ends)]
    raise CourseError(
        f"There are no practice problems for {word[:40]!r}. Give a lesson from {min(KINDS)} to "
        f"{max(KINDS)}, a range such as 01-04, or a kind that `coursekit practice --list` shows."
    )


def series(kinds: Sequence[Kind], seed: int | str) -> Iterator[tuple[Kind, Problem]]:
    """Problems without end. The lessons take turns, and each kind comes once before any repeats."""
    rng = Random(str(seed))
    for turn in count():
        lessons = [[kind for kind in lesson if kind in kinds] for lesson in KINDS.values()]
        shuffled = [rng.sample(lesson, len(lesson)) for lesson in lessons]
        for row in zip_longest(*shuffled):
            for kind in filter(None, row):
                yield kind, kind.make(f"{seed} {turn}")


def weight(results: Sequence[bool], exercise_fails: bool = False) -> float:
    """From 1 for a kind that always went right to 8 for one that always went wrong.

    Each result counts twice as much as the one before it. A new kind gets 3, or 6 if the
    student's code for the same thing does not pass.
    """
    if not results:
        return 6 if exercise_fails else 3
    ages = [2**position for position in range(len(results))]
    return 1 + 7 * sum(age for age, right in zip(ages, results) if not right) / sum(ages)


def choose(
    kinds: Sequence[Kind],
    results: Mapping[str, Sequence[bool]],
    rng: Random,
    last: Kind | None = None,
    failing: Collection[str] = (),
) -> Kind:
    """A kind other than the `last`. `results` has each kind's first attempts, oldest first.

    `failing` has the ids of the exercises that the student has tried and not passed.
    """
    others = [kind for kind in kinds if kind is not last] or kinds
    weights = [weight(results.get(kind.id, ()), kind.exercise in failing) for kind in others]
    return rng.choices(others, weights)[0]
