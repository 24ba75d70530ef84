"""Answers that are the right answer to another input: part of it, or its arguments mixed up."""

import pickle
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from operator import itemgetter
from typing import Any

import numpy as np

from coursekit.checking.declaring.cases import run_ours
from coursekit.checking.declaring.exercise import Arguments, Exercise
from coursekit.checking.diagnosing.trials import Finding, Trial, always
from coursekit.checking.reporting.failing_case import parameter_names
from coursekit.checking.running.plain_values import Opaque

Misreading = tuple[str, str, Callable[[Arguments], Arguments]]

PARTS = [
    ("only-first", "uses only the first item of {}. Is a return statement inside the loop?",
     slice(0, 1)),
    ("only-last", "uses only the last item of {}. Does each turn of the loop overwrite the one "
     "before, or is a line indented too little?", slice(-1, None)),
    ("skips-first", "leaves out the first item of {}. Positions start at 0.", slice(1, None)),
    ("skips-last", "leaves out the last item of {}. A range already stops before its end.",
     slice(0, -1)),
    ("reversed-order", "goes through {} backwards.", slice(None, None, -1)),
]  # fmt: skip


def misread_input(exercise: Exercise, trials: list[Trial]) -> Finding | None:
    def explains(change: Callable[[Arguments], Arguments], trial: Trial) -> bool:
        ours = run_ours(exercise.reference, change(pickle.loads(trial.case.call)))
        if ours.error or trial.outcome.error:
            return bool(ours.error and trial.outcome.error)
        return exercise.comparison.same(trial.outcome.value, ours.value)

    if always(lambda t: t.outcome.error or t.right, trials):
        return None
    first = trials[0].outcome.value
    if isinstance(first, Opaque):  # all of one type look alike, whatever they hold
        return None
    if always(lambda t: not t.outcome.error and t.outcome.value == first, trials):
        text = "Your function returns the same value whatever its input. Follow each argument "
        return Finding("constant-answer", text + "through your code: where does it get lost?")
    for id, text, change in _misreadings(parameter_names(exercise), trials):
        if always(partial(explains, change), trials):
            return Finding(id, f"Your function behaves as if it {text}")
    return None


def _misreadings(names: tuple[str, ...], trials: list[Trial]) -> Iterator[Misreading]:
    first = trials[0].case.arguments
    for i, j in combinations(range(len(names)), 2):
        text = f"had {names[i]} and {names[j]} the wrong way round."
        yield "swapped-arguments", text, partial(_swapped, i, j)
    for i, name in enumerate(names):
        # Arguments of the same length on every case, such as X and y, are cut together.
        batch = [j for j in range(len(names)) if always(partial(_same_length, i, j), trials)]
        for id, text, part in PARTS if batch[:1] == [i] else ():
            cut = partial(_changed, batch, itemgetter(part))
            yield id, text.format(" and ".join(names[j] for j in batch)), cut
        alone = partial(partial, _changed, [i])
        if isinstance(first[i], int | float | np.ndarray):
            for fixed in (0, 1):
                text = f"took {name} to be {fixed}, whatever is passed."
                yield "ignores-argument", text, alone(lambda value, n=fixed: value * 0 + n)
            yield "argument-sign", f"had the sign of {name} flipped.", alone(np.negative)
            yield "argument-doubled", f"counted {name} twice.", alone(lambda value: value * 2)
        elif isinstance(first[i], list):
            text = f"dropped the repeats in {name}. Every occurrence counts."
            yield "repeats-dropped", text, alone(lambda value: list(dict.fromkeys(value)))
            text = f"lower-cased {name}. Here, words are taken exactly as they are given."
            yield "changes-case", text, alone(_lower_cased)


def _same_length(i: int, j: int, trial: Trial) -> bool:
    a, b = trial.case.arguments[i], trial.case.arguments[j]
    return (
        isinstance(b, list | np.ndarray) and isinstance(a, list | np.ndarray) and len(a) == len(b)
    )


def _swapped(i: int, j: int, arguments: Arguments) -> Arguments:
    return tuple(arguments[{i: j, j: i}.get(k, k)] for k in range(len(arguments)))


def _changed(positions: list[int], change: Callable[[Any], Any], arguments: Arguments) -> Arguments:
    return tuple(change(value) if k in positions else value for k, value in enumerate(arguments))


def _lower_cased(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else [_lower_cased(item) for item in value]
