"""Naming the mistake in a wrong answer: the most specific account that fits all the cases.

A wrong diagnosis is worse than none, so each layer speaks only when the behaviour proves it.
"""

import numpy as np

from coursekit.checking.declaring.exercise import Exercise, Kind, Mistake
from coursekit.checking.diagnosing.error_size_and_place import telltale_errors
from coursekit.checking.diagnosing.exceptions import crash, crash_advice
from coursekit.checking.diagnosing.misread_input import misread_input
from coursekit.checking.diagnosing.transformed_output import transformed_output
from coursekit.checking.diagnosing.trials import Finding, Trial, always
from coursekit.checking.diagnosing.types_and_shapes import not_finite, wrong_form
from coursekit.checking.reporting.failing_case import parameter_names
from coursekit.checking.running.protocol import Attempt

MIN_EVIDENCE = 5  # with fewer cases, a pattern may fit by chance
TITLES = {
    "changed-argument": "Changes one of its arguments.",
    "keeps-state": "Gives different answers to the same call.",
    "no-return": "Returns nothing.",
    "mean-for-sum": "Takes the mean where the sum is wanted.",
}


def diagnose(exercise: Exercise, trials: list[Trial], attempt: Attempt) -> Finding | None:
    """`trials` ends with repeats of its first and last case."""
    # A second slip at an edge should not hide the main mistake, so patterns are fitted to the
    # ordinary cases when any of those fail.
    ordinary = [trial for trial in trials if not trial.case.edge]
    ordinary_right = all(trial.right for trial in ordinary)
    changes = [trial for trial in trials if trial.right and trial.outcome.changed >= 0]
    if ordinary_right and changes:
        return _changed_argument(exercise, changes)
    judged = trials if ordinary_right else ordinary
    finding = (
        _no_return(trials) or _keeps_state(exercise, trials) or _known(exercise, trials, judged)
    )
    if not finding and len(judged) >= MIN_EVIDENCE and not ordinary_right:
        finding = transformed_output(exercise, judged) or misread_input(exercise, judged)
    return (
        finding
        or _right_except(exercise, trials, edge=True)
        or crash(exercise, judged)
        or wrong_form(exercise, judged)
        or _unread_parameter(exercise, judged, attempt)
        or _right_except(exercise, judged, edge=False)
        or not_finite(judged)
        or telltale_errors(judged)
    )


def title(exercise: Exercise, mistake_id: str) -> str:
    """A line on a mistake that is true of everyone who made it."""
    for mistake in exercise.mistakes:
        if mistake.id == mistake_id:
            return mistake.explanation.splitlines()[0]
    for kind in exercise.kinds:
        if mistake_id == f"fails-on-{kind.id}":
            return f"Right except on {kind.description}."
    return TITLES.get(mistake_id, mistake_id.replace("-", " ").capitalize() + ".")


def _changed_argument(exercise: Exercise, changed: list[Trial]) -> Finding:
    names = parameter_names(exercise)
    position = changed[0].outcome.changed
    name = names[min(position, len(names) - 1)]
    return Finding(
        "changed-argument",
        f"The value you return is right, but your function changes its argument {name}, so the "
        "caller's data is no longer what it was. Operators such as -= and methods such as sort "
        "work in place: build a new object instead.",
        [trial for trial in changed if trial.outcome.changed == position],
    )


def _no_return(trials: list[Trial]) -> Finding | None:
    wrong = [trial for trial in trials if not trial.right]
    if any(trial.outcome.value is not None or trial.outcome.error for trial in wrong):
        return None
    if any(trial.outcome.printed for trial in wrong):
        advice = "Printing shows a value to you; only a return statement hands it to the caller."
    elif len(wrong) < len(trials):
        advice = "On this input it reaches its end without meeting a return statement."
    else:
        advice = (
            "Is a return statement missing, or does it return the result of an in-place method?"
        )
    return Finding("no-return", f"Your function returns None. {advice}")


def _keeps_state(exercise: Exercise, trials: list[Trial]) -> Finding | None:
    for before, again in ((trials[0], trials[-2]), (trials[-3], trials[-1])):
        same = exercise.comparison.same(again.outcome.value, before.outcome.value)
        if not same and not (before.right and again.right):
            return Finding(
                "keeps-state",
                "The same call gave two different answers, so your function remembers something "
                "from earlier calls, or draws random numbers. Look for a list, dict or total that "
                "is made outside the function, or as a default argument, and changed inside it.",
            )
    return None


def _known(exercise: Exercise, trials: list[Trial], judged: list[Trial]) -> Finding | None:
    def agrees(mistake: Mistake, trial: Trial) -> bool:
        case, got = trial.case, trial.outcome
        theirs = case.outcome_of(mistake.function)
        if theirs.error or got.error:
            return theirs.error == got.error
        if trial.right:
            return exercise.comparison.right(theirs.value, case.expected, case.arguments)
        return exercise.comparison.same(got.value, theirs.value)

    def fits(mistake: Mistake, rows: list[Trial]) -> bool:
        return all(agrees(mistake, trial) for trial in rows)

    if all(trial.outcome.error for trial in judged):
        return None  # too many different slips raise the same error on every input
    fitting = [mistake for mistake in exercise.mistakes if fits(mistake, judged)]
    best = next((mistake for mistake in fitting if fits(mistake, trials)), None)
    if best is None and len({mistake.id for mistake in fitting}) == 1:
        best = fitting[0]
    return Finding(best.id, best.explanation) if best else None


def _right_except(exercise: Exercise, trials: list[Trial], edge: bool) -> Finding | None:
    """The answer fails only on one kind of input, or only on edge kinds."""
    wrong = [trial for trial in trials if not trial.right]

    def failing_share(kind: Kind) -> float:
        of_kind = [trial for trial in trials if kind in trial.case.kinds]
        return sum(not trial.right for trial in of_kind) / max(len(of_kind), 1)

    kinds = sorted((k for k in exercise.kinds if k.edge == edge), key=failing_share, reverse=True)
    covering = [kind for kind in kinds if all(kind in trial.case.kinds for trial in wrong)]
    if edge and not covering and all(trial.case.edge for trial in wrong):
        covering = kinds  # several edges are missed: start with the clearest
    if not covering:
        return None
    kind = covering[0]
    others = [trial for trial in trials if kind not in trial.case.kinds]
    if len(others) < 3 or (not edge and failing_share(kind) < 0.6):
        return None
    shown = [trial for trial in wrong if kind in trial.case.kinds]
    claim = f"Your answer is right except on {kind.description}."
    if len(shown) < len(wrong):
        claim = f"Your answer fails only on special input. Start with {kind.description}."
    advice = kind.advice or crash_advice(shown[0].outcome)
    return Finding(f"fails-on-{kind.id}", f"{claim} {advice}".strip(), shown)


def _unread_parameter(exercise: Exercise, trials: list[Trial], attempt: Attempt) -> Finding | None:
    for position, name in enumerate(attempt.parameters[: len(parameter_names(exercise))]):
        values = [trial.case.arguments[position] for trial in trials]
        # A size such as n_classes can be read off the other arguments, so it need not be used.
        if name in attempt.unread and not always(lambda v: isinstance(v, int | np.integer), values):
            return Finding(
                "ignores-argument",
                f"Your function never uses its argument {name}. Is a fixed value, or a variable "
                "from another cell, standing in its place?",
            )
    return None
