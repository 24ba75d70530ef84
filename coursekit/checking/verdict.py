"""From an answer's attempt to its score. A notebook's check and the class grader both end here."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from coursekit.checking.declaring.cases import Case, cases_of
from coursekit.checking.declaring.exercise import Exercise, Lesson
from coursekit.checking.diagnosing.diagnosis import diagnose
from coursekit.checking.diagnosing.trials import Trial
from coursekit.checking.reporting.cards import INDENT
from coursekit.checking.reporting.failing_case import call_text, evidence
from coursekit.checking.reporting.literals import literal
from coursekit.checking.reporting.result import Result, Status
from coursekit.checking.running.protocol import Attempt, Request

EDGE_CREDIT = 0.5
NO_DIAGNOSIS = (
    "Your answer differs from the expected one, and not in a way that this check recognises. "
    "Work the case below by hand, then follow it through your code a line at a time."
)


def assess(
    exercise: Exercise,
    lesson: Lesson,
    try_answer: Callable[[Request], Attempt],
    seed: int | str | None = None,
) -> Result:
    """Judge the answer that `try_answer` calls. A seed adds cases that no notebook has seen."""
    cases = cases_of(exercise, seed)
    cases += (cases[0], cases[-1])  # again, to see whether the answer remembers earlier calls
    earlier = tuple(other.id for other in lesson.exercises[: lesson.exercises.index(exercise)])
    request = Request(exercise.id, tuple(case.call for case in cases), earlier, lesson.provided)
    first = try_answer(request)
    result = judge(exercise, cases, first)
    suspects = earlier if first.uses is None else first.uses
    suspects = tuple(name for name in suspects if name in earlier + lesson.provided)
    if result.status in ("passed", "unattempted") or not suspects:
        return result

    # One mistake costs once: try again with right functions in place of the earlier answers.
    second = try_answer(replace(request, stand_ins=suspects))
    retried = judge(exercise, cases, second)
    names = " and ".join(name for name in suspects if name in (second.uses or ())) or suspects[0]
    if retried.status == "passed":
        message = (
            f"This function is right, given a right {names}. With the {names} that it finds now "
            f"it fails, so that is the place to look. One mistake costs points only once."
        )
        return replace(retried, message=message)
    if retried.score < result.score or retried == result:
        return result
    if retried.score == result.score and (retried.status, result.status) == ("error", "wrong"):
        return result  # their own helper may take arguments that ours does not
    if not second.uses:
        return retried
    return replace(retried, message=f"{retried.message}\nThis was tried with a right {names}.")


def judge(exercise: Exercise, cases: Sequence[Case], attempt: Attempt) -> Result:
    """The verdict on one attempt at `cases`."""
    if not attempt.status and len(attempt.outcomes) != len(cases):
        attempt = Attempt.stopped("error", "Your function did not get through all the cases.")
    if attempt.status:
        return _stopped(exercise, cases, attempt)
    right = exercise.comparison.right
    trials = [
        Trial(case, out, not out.error and right(out.value, case.expected, case.arguments))
        for case, out in zip(cases, attempt.outcomes)
    ]
    failed = [trial for trial in trials if not trial.right or trial.outcome.changed >= 0]
    if not failed:
        message = f"Right on all {len(cases) - 2} cases."
        if exercise.generate is None:
            message += " Grading may try more."
        return Result(exercise.id, "passed", exercise.points, exercise.points, None, message)

    finding = diagnose(exercise, trials, attempt)
    shown = min(
        (finding and finding.shown_by) or failed,
        key=lambda t: (t.right, t.case.edge, t.case.length),
    )
    lines = [finding.explanation if finding else "" if shown.outcome.error else NO_DIAGNOSIS]
    if shown.outcome.error:
        lines[0] = lines[0] or "Your function raised an error, for no reason this check recognises."
    elif symptom := _symptom(exercise, shown):
        lines[0] = f"{symptom} {lines[0]}"
    lines.append(evidence(exercise, shown.case, shown.outcome, attempt.parameters))
    only_edges = all(t.case.edge for t in failed) and not all(t.case.edge for t in trials)
    if only_edges:
        lines.append("It is right on ordinary input, which earns half of the points.")
    # Which cases fail, and how the first dozen do, is enough to tell two behaviours apart.
    seen = literal([(t.outcome.value, t.outcome.error, t.outcome.changed) for t in failed[:12]], 5)
    return Result(
        exercise.id,
        "error" if shown.outcome.error else "wrong",
        exercise.points * EDGE_CREDIT if only_edges else 0,
        exercise.points,
        finding.id if finding else None,
        "\n".join(lines),
        hashlib.sha256(ascii((seen, [t.right for t in trials])).encode()).hexdigest()[:12],
    )


def _stopped(exercise: Exercise, cases: Sequence[Case], attempt: Attempt) -> Result:
    message = attempt.message
    if attempt.status == "unattempted" and not message:
        message = f'Write the function and run its cell. For a nudge, run hint("{exercise.id}").'
    if 0 <= attempt.at_call < len(cases):
        call = call_text(exercise, cases[attempt.at_call], attempt.parameters)
        message += f"\nIt happened on this call:\n{INDENT}{call}"
    return Result(exercise.id, cast(Status, attempt.status), 0, exercise.points, None, message)


def _symptom(exercise: Exercise, trial: Trial) -> str | None:
    if exercise.symptom is None or trial.right:
        return None
    try:
        return exercise.symptom(trial.outcome.value, *trial.case.arguments)
    except Exception:  # the answer is not even of the right form
        return None
